// Package boardtext reads boards from text as people write it. docs/input.md has the rules.
//
// A board is a permutation, so the tiles themselves show where it ends and
// which of several readings is meant. The text passes through these stages:
//
//	lines.go    bytes to lines
//	lexer.go    a line to tokens (token.go), once markup.go has made it plain
//	parser.go   tokens to segments, each with its key (key.go, label.go)
//	segment.go  a segment to rows, which wait in a queue (row.go)
//	block.go    rows to a block, in one view of their cells
//	choose.go   of the views, the one that reads best; pipe.go says when to wait for more
//	cells.go    a block to a board: its layout, its size (shape.go) and its tiles (tiles.go)
//	scope.go    a block to a record's board or goal; heading.go accounts for the other rows
//	record.go   records to the caller
//
// table.go and pddl.go read forms whose structure is given.
package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"taquin/puzzle"
)

const (
	maxLine    = 1 << 20 // bytes; a longer list is cut between its items
	maxNesting = 64
	maxCells   = puzzle.MaxSide * puzzle.MaxSide
	maxTokens  = 4 * maxCells // of one board, with its empty cells and words
)

// Options are those of package data.
type Options struct {
	Size                    puzzle.Size
	Layout                  Layout
	Pairs, Alike, OpenCells bool
}

// Record is that of package data.
type Record struct {
	ID                 string
	Line               int
	Board, Goal        puzzle.Board
	Length             int
	Err                error
	Labels, GoalLabels []int
}

// Reader reads one text.
type Reader struct {
	Options
	Goals bool              // the text is a goal, whether labelled so or not
	Yield func(Record) bool // reports whether more are wanted
	Warn  func(*Error)      // may be nil

	parser
	queue
	grouper
	recorder
	table   table
	problem problem
	layout  Layout // of the last line that left no doubt
	stopped bool
}

// Read yields the boards of the input. It fails if the input does, passes a limit or holds no board.
func (r *Reader) Read(input io.Reader) (err error) {
	if r.Layout < AutoLayout || r.Layout > IDTilesLength {
		return fmt.Errorf("unknown layout %v", r.Layout)
	}
	if err := r.Size.Validate(); err != nil && r.Size != (puzzle.Size{}) {
		return err
	}
	r.scopes = []*scope{{}}
	lines := newLines(input, func() error {
		if r.answerWhatIsSettled(); r.stopped {
			return errors.New("the caller wants no more boards")
		}
		return nil
	})
	for err == nil && !r.stopped && lines.Scan() && lines.Err() == nil { // a failed read leaves half a line
		r.line = lines.number
		err = r.readLine(lines.Text())
	}
	if err = cmp.Or(err, lines.Err()); err != nil {
		r.answerWhatIsSettled()
	} else {
		r.endText()
		err = r.endRecords()
	}
	if r.stopped {
		return nil
	}
	return err
}

func (r *Reader) warn(warning *Error) {
	if r.Warn != nil && !r.stopped {
		r.Warn(warning)
	}
}

func (r *Reader) leaveOut(line int, text string) {
	r.warn(Errorf(Unread, line, "%.40q is no part of a board, and is left out", text))
}
