package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"taquin/data"
	"taquin/puzzle"
)

// instance is a board whose goal is "first". Its length is 0 until it is known.
type instance struct {
	id     string
	board  puzzle.Board
	length int
}

// line writes a board as a peer takes it.
func line(board puzzle.Board) string { return strings.Trim(fmt.Sprint(board.Tiles()), "[]") }

func firstGoal(size puzzle.Size) puzzle.Board {
	goal, _ := puzzle.Goal("first", size) // every size has it
	return goal
}

func (b *bench) randomBoards(count int) []instance {
	return b.squares(4, 0, count, puzzle.Random)
}

func (b *bench) publishedText(name string) (string, error) {
	text, err := os.ReadFile(filepath.Join(b.published, name))
	if err != nil {
		return "", fmt.Errorf("%w; --boards names the folder", err)
	}
	return string(text), nil
}

// publishedBoards returns the boards of a file that have the given ids, or all of them.
func (b *bench) publishedBoards(name string, ids ...string) ([]instance, error) {
	text, err := b.publishedText(name)
	if err != nil {
		return nil, err
	}
	var boards []instance
	for record, err := range data.Read(strings.NewReader(text), data.Options{}) {
		if err := cmp.Or(err, record.Err); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if len(ids) == 0 || slices.Contains(ids, record.ID) {
			boards = append(boards, instance{record.ID, record.Board, record.Length})
		}
	}
	return boards, nil
}

// everyNth thins a list out as --every says.
func everyNth[T any](all []T, n int) (some []T) {
	for chunk := range slices.Chunk(all, max(n, 1)) {
		some = append(some, chunk[0])
	}
	return some
}

// squares draws boards from one stream of the seed.
func (b *bench) squares(side int, stream uint64, count int, draw func(puzzle.Board, *rand.Rand) puzzle.Board) []instance {
	goal, rng := firstGoal(puzzle.Size{Width: side, Height: side}), rand.New(rand.NewPCG(b.seed, stream))
	boards := make([]instance, count)
	for i := range boards {
		boards[i] = instance{id: fmt.Sprint(i + 1), board: draw(goal, rng)}
	}
	return boards
}

// scrambled makes a board as DeepCubeA's were made: by 1,000 to 10,000 random moves.
func scrambled(goal puzzle.Board, rng *rand.Rand) puzzle.Board {
	return walked(goal, 1000+rng.IntN(9001), rng)
}

func walked(goal puzzle.Board, moves int, rng *rand.Rand) puzzle.Board {
	var walk puzzle.Path
	for blank, left := goal.Blank(), moves; left > 0; left-- {
		// A move into the wall counts, and does nothing.
		m := puzzle.Move(rng.IntN(4))
		if next, ok := goal.Size().Neighbour(blank, m); ok {
			walk, blank = append(walk, m), next
		}
	}
	board, _ := goal.Apply(walk...) // every move is legal
	return board
}
