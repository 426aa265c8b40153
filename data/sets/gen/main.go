// Gen remakes the sets that package data embeds. Its output depends on the seeds alone.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"taquin/internal/batch"
	"taquin/puzzle"
	"taquin/search"
)

const (
	seed        = 2025
	randomCount = 1000
	hardCount   = 50
	// A hard board is climbed to first by its estimate, which is cheap, and then by its optimal length.
	estimateSteps, lengthSteps = 400, 3
)

func main() {
	out := flag.String("out", ".", "the folder to write")
	flag.Parse()
	solver := search.NewSolver(search.Config{})
	for _, side := range []int{3, 4} {
		m := newMaker(solver, side)
		rng := rand.New(rand.NewPCG(seed, 0))
		boards := make([]puzzle.Board, randomCount)
		for i := range boards {
			boards[i] = puzzle.Random(m.goal, rng)
		}
		m.write(*out, "random", randomCount, "Uniform boards", func(i int) (puzzle.Board, int) { return boards[i], m.length(boards[i]) })
	}
	m := newMaker(solver, 4)
	m.write(*out, "hard", hardCount, "Boards found by hill climbing", m.hard)
}

type maker struct {
	solver *search.Solver
	goal   puzzle.Board
}

func newMaker(solver *search.Solver, side int) maker {
	return maker{solver, must(puzzle.Goal("last", puzzle.Size{Width: side, Height: side}))}
}

func (m maker) write(dir, kind string, count int, title string, board func(int) (puzzle.Board, int)) {
	lines := make([]string, count)
	_ = batch.Each(context.Background(), runtime.GOMAXPROCS(0), count, func(_ context.Context, i int) error {
		b, length := board(i)
		lines[i] = fmt.Sprintf("%d  %s  %d\n", i+1, strings.ReplaceAll(b.String(), "/", " "), length)
		return nil
	})
	header := fmt.Sprintf("# %s, from seed %d. Remade by: go generate ./data\n# Goal: last\n# Each line: id, tiles, optimal length.\n", title, seed)
	path := filepath.Join(dir, fmt.Sprintf("%s-%v.txt", kind, m.goal.Size()))
	if err := os.WriteFile(path, []byte(header+strings.Join(lines, "")), 0o644); err != nil {
		log.Fatal(err)
	}
}

func (m maker) length(board puzzle.Board) int {
	return len(must(m.solver.Solve(context.Background(), board, m.goal, search.Options{})).Moves)
}

func (m maker) estimate(board puzzle.Board) int {
	h, _, err := m.solver.Estimate(context.Background(), board, m.goal, search.Options{Partition: "7-8"})
	return must(h, err)
}

func (m maker) hard(number int) (puzzle.Board, int) {
	rng := rand.New(rand.NewPCG(seed, uint64(number)+1))
	board, _ := m.climb(puzzle.Random(m.goal, rng), estimateSteps, m.estimate, rng)
	return m.climb(board, lengthSteps, m.length, rng)
}

// climb swaps cells at random, and keeps each change that does not lower the height.
func (m maker) climb(board puzzle.Board, steps int, height func(puzzle.Board) int, rng *rand.Rand) (puzzle.Board, int) {
	best := height(board)
	for range steps {
		next := board
		for tiles := board.Tiles(); next.Equal(board) || !puzzle.Solvable(next, m.goal); {
			a := rng.IntN(len(tiles))
			if b, ok := board.Size().Neighbour(a, puzzle.Move(rng.IntN(4))); ok {
				tiles[a], tiles[b] = tiles[b], tiles[a]
				next = must(puzzle.NewBoard(board.Size(), tiles))
			}
		}
		if value := height(next); value >= best {
			board, best = next, value
		}
	}
	return board, best
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
