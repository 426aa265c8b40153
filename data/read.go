// Package data reads boards from text as people write it, and holds sets of boards.
//
// There is one reader for all forms. It rests on the fact that a board is a
// permutation, so the tiles themselves show where a board ends and which
// numbers beside it are no tiles. The text passes through these stages:
//
//	lines.go   bytes to lines
//	lexer.go   a line to tokens; token.go says what each spells
//	parser.go  tokens to labels and segments; table.go reads below a header
//	segment.go a segment to a row, a labelled value or prose
//	block.go   rows to blocks, each meant as one board
//	draft.go   blocks and labelled values to records
//	cells.go   a block to its tiles, without words and margins
//	shape.go   tiles to a board, or to the reason why they are none
package data

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"taquin/internal/boardtext"
	"taquin/puzzle"
)

const (
	maxLine    = 1 << 20 // bytes; a longer list is cut between its items
	maxNesting = 64
	maxCells   = puzzle.MaxSide * puzzle.MaxSide
	maxTokens  = 4 * maxCells // of one block, with its empty cells and words
)

var errNoBoard = boardtext.Errorf(NoBoard, 0, "the input holds no board")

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

// Read yields the boards of r in constant memory, and never waits for more
// input while it holds a complete board. An error ends the sequence: the input
// failed, passed a limit or holds no board.
func Read(r io.Reader, options Options) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		p := parser{options: options, yield: yield}
		p.draft.reset()
		if err := p.run(r); err != nil && !p.stopped {
			yield(Record{}, err)
		}
	}
}

func (o Options) validate() error {
	if o.Layout < AutoLayout || o.Layout > IDTilesLength {
		return fmt.Errorf("unknown layout %v", o.Layout)
	}
	if o.Size == (puzzle.Size{}) {
		return nil
	}
	return o.Size.Validate()
}

// Parse reads a text that holds exactly one board.
func Parse(text string, options Options) (puzzle.Board, error) {
	var board puzzle.Board
	for record, err := range Read(strings.NewReader(text), options) {
		switch {
		case err != nil:
			return puzzle.Board{}, err
		case record.Err != nil && !strings.ContainsAny(strings.TrimSpace(text), "\r\n"):
			return puzzle.Board{}, atLine(0, record.Err) // the only line needs no number
		case record.Err != nil:
			return puzzle.Board{}, record.Err
		case board.Size().Cells() > 0:
			return puzzle.Board{}, boardtext.Errorf(Ambiguous, 0, "the text holds more than one board")
		}
		board = record.Board
	}
	return board, nil
}

// ParseGoal reads a goal's name, as [puzzle.Goal] knows them, or any board of
// the given size. If the size is zero, the text must be a board that shows it.
func ParseGoal(text string, size puzzle.Size) (puzzle.Board, error) {
	if !hasDigit(text) {
		return puzzle.Goal(text, size)
	}
	goal, err := Parse(text, Options{Size: size, Layout: TilesOnly})
	if err != nil {
		return goal, fmt.Errorf("goal: %w", err)
	}
	return goal, nil
}
