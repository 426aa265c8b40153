// Package boardtext reads boards from text as people write it. docs/input.md has the rules.
package boardtext

import (
	"fmt"
	"io"

	"taquin/puzzle"
)

const (
	maxLine    = 1 << 20 // bytes; a longer list is cut between its items
	maxNesting = 64
	maxCells   = puzzle.MaxSide * puzzle.MaxSide
	maxTokens  = 4 * maxCells // of one block, with its empty cells and words
)

var errNoBoard = Errorf(NoBoard, 0, "the input holds no board")

// Options are those of package data.
type Options struct {
	Size      puzzle.Size
	Layout    Layout
	Alike     bool
	OpenCells bool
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
	Goals bool              // each board is a goal, so it may have open cells
	Yield func(Record) bool // reports whether more are wanted
}

// Read yields the boards of the input. It fails if the input does, passes a limit or holds no board.
func (r Reader) Read(input io.Reader) error {
	p := parser{options: r.Options, goals: r.Goals, yield: r.Yield}
	p.draft.reset()
	if err := p.run(input); !p.stopped {
		return err
	}
	return nil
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
