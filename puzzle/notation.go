package puzzle

import (
	"fmt"
	"strconv"
	"strings"
)

// Notation is a way of writing moves.
type Notation string

// The notations. On the board 1 2 3/4 5 6/7 8 0 all three examples are one path.
const (
	NotationBlank   Notation = "blank"   // where the blank goes: LLU
	NotationTiles   Notation = "tiles"   // where the tiles go, with counts: R2D
	NotationNumbers Notation = "numbers" // which tiles move: 8 7 4
)

// Notations lists the notations.
func Notations() []Notation { return []Notation{NotationBlank, NotationTiles, NotationNumbers} }

// Format writes a path that begins at start. Only [NotationNumbers] looks at
// start; it writes "?" for an illegal move, and stops there.
func (n Notation) Format(start Board, path Path) string {
	switch n {
	case NotationTiles:
		return formatRuns(path)
	case NotationNumbers:
		return formatNumbers(start, path)
	}
	return path.String()
}

func formatRuns(path Path) string {
	var text []byte
	for len(path) > 0 {
		run := 1
		for run < len(path) && path[run] == path[0] {
			run++
		}
		text = append(text, path[0].Opposite().letter())
		if run > 1 {
			text = strconv.AppendInt(text, int64(run), 10)
		}
		path = path[run:]
	}
	return string(text)
}

func formatNumbers(start Board, path Path) string {
	board, numbers := start.scratch(), make([]string, 0, len(path))
	for _, m := range path {
		tile, ok := board.slide(m)
		if !ok {
			numbers = append(numbers, "?")
			break
		}
		numbers = append(numbers, strconv.Itoa(tile))
	}
	return strings.Join(numbers, " ")
}

// Parse reads moves that begin at start, and checks that they are legal.
//
// Letter case, spaces and punctuation do not matter, and "# " starts a comment.
// A direction is a letter, a word such as "up" or an arrow, and a count may follow
// it. On boards of up to 10 cells, tile numbers may be run together, or each may
// say where it goes: "8R", "Move 8 right". A text may hold 10 million moves.
//
// At an illegal move Parse returns the moves before it, and an error that wraps
// an [*IllegalMoveError]. Its Move is no direction in [NotationNumbers].
func (n Notation) Parse(start Board, text string) (Path, error) {
	switch n {
	case NotationBlank, NotationTiles:
		path, err := scanDirections(text)
		if err != nil {
			return nil, err
		}
		return n.playDirections(start, path)
	case NotationNumbers:
		tiles, err := scanTiles(text, len(start.tiles)-1)
		if err != nil {
			return nil, err
		}
		return playTiles(start, tiles)
	}
	return nil, fmt.Errorf("unknown notation %q: the names are blank, tiles and numbers", string(n))
}

// misplay is an illegal move, told in the terms of its notation.
type misplay struct {
	move   IllegalMoveError
	reason string
}

func (e *misplay) Error() string {
	return fmt.Sprintf("move %d is illegal: %s", e.move.Index+1, e.reason)
}

func (e *misplay) Unwrap() error { return &e.move }

func (n Notation) playDirections(start Board, path Path) (Path, error) {
	board := start.scratch()
	for i, written := range path {
		if n == NotationTiles {
			path[i] = written.Opposite()
		}
		_, ok := board.slide(path[i])
		if !ok && n == NotationTiles {
			return path[:i], &misplay{IllegalMoveError{i, path[i]}, "no tile can go " + written.Name()}
		} else if !ok {
			return path[:i], &IllegalMoveError{i, written}
		}
	}
	return path, nil
}

func playTiles(start Board, tiles []tileMove) (Path, error) {
	board, path := start.scratch(), make(Path, 0, len(tiles))
	for i, written := range tiles {
		m, tile := Up, int(written.tile)
		for ; m <= Down; m++ {
			cell, ok := board.size.Neighbour(board.blank, m)
			if ok && board.Tile(cell) == tile {
				break
			}
		}
		if m <= Down && written.directed && written.goes != m.Opposite() {
			return path, &misplay{IllegalMoveError{i, written.goes.Opposite()}, tileName(tile) + " can go " + m.Opposite().Name() + ", but not " + written.goes.Name()}
		}
		if m > Down {
			return path, &misplay{IllegalMoveError{i, m}, tileName(tile) + " is not next to the blank"}
		}
		board.slide(m)
		path = append(path, m)
	}
	return path, nil
}
