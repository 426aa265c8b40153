// Package data reads boards from text as people write it, and holds sets of boards.
package data

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// Options settle what the text leaves open.
type Options struct {
	Size   puzzle.Size // zero: the text must show it
	Layout Layout
}

// Record is one board of the input.
type Record struct {
	ID     string // the input's id, else the position from 1
	Line   int    // where the board starts, from 1
	Board  puzzle.Board
	Goal   puzzle.Board // zero unless the input carries one
	Length int          // the known optimal length, or -1
	Err    error        // why the board is bad, with its line; later records still follow
}

// Read yields each board as soon as it is complete. An error ends the
// sequence: the input failed, passed a limit or holds no board.
func Read(r io.Reader, options Options) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		lines, count := bufio.NewScanner(r), 0
		for line := 1; lines.Scan(); line++ {
			text, _, _ := strings.Cut(lines.Text(), "#")
			if strings.TrimSpace(text) == "" {
				continue
			}
			count++
			record := Record{ID: strconv.Itoa(count), Line: line, Length: -1}
			if record.Board, record.Err = Parse(text, options); record.Err != nil {
				record.Err = fmt.Errorf("line %d: %w", line, record.Err)
			}
			if !yield(record, nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(Record{}, err)
		} else if count == 0 {
			yield(Record{}, errors.New("the input holds no board"))
		}
	}
}

// Parse reads a text that holds exactly one board.
func Parse(text string, options Options) (puzzle.Board, error) {
	var tiles []int
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,/\n", r) }) {
		tile, err := strconv.Atoi(field)
		if err != nil {
			return puzzle.Board{}, fmt.Errorf("%q is not a tile", field)
		}
		tiles = append(tiles, tile)
	}
	size := options.Size
	if size == (puzzle.Size{}) {
		if size.Height = strings.Count(text, "/") + 1; size.Height == 1 {
			size.Height = max(1, int(math.Sqrt(float64(len(tiles)))))
		}
		size.Width = len(tiles) / size.Height
	}
	return puzzle.NewBoard(size, tiles)
}

// ParseGoal reads a goal's name, as [puzzle.Goal] knows them, or any board of the given size.
func ParseGoal(text string, size puzzle.Size) (puzzle.Board, error) {
	if !strings.ContainsAny(text, "0123456789") {
		return puzzle.Goal(text, size)
	}
	return Parse(text, Options{Size: size})
}
