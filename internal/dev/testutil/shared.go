// Package testutil gives tests their independent truth: the published boards
// and figures in the folder "shared" beside the repository, and a plain
// breadth-first search.
package testutil

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"taquin/puzzle"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Path returns the path of a shared file, or skips the test if it is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(source), "..", "..", "..", "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("skipped: ../shared/%s is absent", name)
	}
	return path
}

// Rows returns the fields of each line of a shared file, without comments.
func Rows(t testing.TB, name string) [][]string {
	t.Helper()
	text, err := os.ReadFile(Path(t, name))
	check(t, err)
	var rows [][]string
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		if len(fields) > 0 && fields[0][0] != '#' {
			rows = append(rows, fields)
		}
	}
	return rows
}

// Ints converts fields to numbers.
func Ints(t testing.TB, fields []string) []int {
	t.Helper()
	numbers := make([]int, len(fields))
	for i, field := range fields {
		number, err := strconv.Atoi(field)
		check(t, err)
		numbers[i] = number
	}
	return numbers
}

// Instance is a board with its optimal length.
type Instance struct {
	ID     string
	Board  puzzle.Board
	Length int
}

// Boards reads a shared file of square boards, such as "boards/korf100.txt".
// Their goal is "first".
func Boards(t testing.TB, name string) []Instance {
	t.Helper()
	var instances []Instance
	for _, row := range Rows(t, name) {
		numbers := Ints(t, row[1:])
		last := len(numbers) - 1
		instances = append(instances, Instance{row[0], Square(t, numbers[:last]...), numbers[last]})
	}
	return instances
}

// Square returns the square board that has the given tiles.
func Square(t testing.TB, tiles ...int) puzzle.Board {
	t.Helper()
	side := int(math.Sqrt(float64(len(tiles))))
	board, err := puzzle.NewBoard(puzzle.Size{Width: side, Height: side}, tiles)
	check(t, err)
	return board
}

// Goal returns a named goal.
func Goal(t testing.TB, name string, width, height int) puzzle.Board {
	t.Helper()
	goal, err := puzzle.Goal(name, puzzle.Size{Width: width, Height: height})
	check(t, err)
	return goal
}

// Space returns every board that can reach goal, nearest first, by plain
// breadth-first search. It suits boards of up to 10 cells.
func Space(goal puzzle.Board) []Instance {
	space := []Instance{{Board: goal}}
	seen := map[string]bool{goal.String(): true}
	for i := 0; i < len(space); i++ {
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			next, err := space[i].Board.Apply(m)
			if err != nil {
				continue
			}
			key := next.String()
			if !seen[key] {
				seen[key] = true
				space = append(space, Instance{Board: next, Length: space[i].Length + 1})
			}
		}
	}
	return space
}
