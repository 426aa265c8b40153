package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"taquin/data"
	"taquin/puzzle"
)

// instance is a board whose goal is "first". Its length is 0 until it is known.
type instance struct {
	id     string
	board  puzzle.Board
	length int
}

func firstGoal(size puzzle.Size) puzzle.Board {
	goal, _ := puzzle.Goal("first", size) // every size has it
	return goal
}

func (b *bench) randomBoards(count int) []instance {
	goal, rng := firstGoal(puzzle.Size{Width: 4, Height: 4}), rand.New(rand.NewPCG(b.seed, 0))
	boards := make([]instance, count)
	for i := range boards {
		boards[i] = instance{id: fmt.Sprint(i + 1), board: puzzle.Random(goal, rng)}
	}
	return boards
}

// publishedBoards returns the boards of a file that have the given ids, or all of them.
func (b *bench) publishedBoards(name string, ids ...string) ([]instance, error) {
	file, err := os.Open(filepath.Join(b.published, name))
	if err != nil {
		return nil, fmt.Errorf("%w; --boards names the folder", err)
	}
	defer file.Close()
	var boards []instance
	for record, err := range data.Read(file, data.Options{}) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if len(ids) == 0 || slices.Contains(ids, record.ID) {
			boards = append(boards, instance{record.ID, record.Board, record.Length})
		}
	}
	if len(boards) == 0 {
		return nil, fmt.Errorf("%s has no boards", name)
	}
	return boards, nil
}
