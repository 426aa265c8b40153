// Package data reads boards from text as people write it, and holds sets of boards.
package data

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"

	"taquin/internal/boardtext"
	"taquin/puzzle"
)

// Options settle what the text leaves open.
type Options struct {
	Size   puzzle.Size // zero: the text must show it
	Layout Layout
	// Pairs takes the boards in twos: a start, then its goal.
	Pairs bool
	// Alike lets a number be on several tiles. Such a board or goal comes with its labels.
	Alike bool
	// OpenCells lets a goal leave cells open, by having * in several. It comes with its labels.
	OpenCells bool
}

func (o Options) forReader() boardtext.Options {
	return boardtext.Options{Size: o.Size, Layout: boardtext.Layout(o.Layout), Pairs: o.Pairs, Alike: o.Alike, OpenCells: o.OpenCells}
}

// Record is one board of the input.
type Record struct {
	ID     string // the input's id, else the position from 1
	Line   int    // where the board starts, from 1
	Board  puzzle.Board
	Goal   puzzle.Board // zero unless the input carries one
	Length int          // the known optimal length, or -1
	Err    error        // why the board is bad, with its line; later records still follow
	// Labels are the cells as written, row by row, with 0 as the blank. They are nil unless they are
	// no permutation, as the options may allow. Board then numbers the tiles in the order of their labels.
	Labels []int
	// GoalLabels are the same for Goal, and may hold [OpenCell].
	GoalLabels []int
}

// OpenCell is the label of a goal's cell that may hold any tile.
const OpenCell = boardtext.OpenCell

// Read yields the boards of r in constant memory, and never waits for more
// input while it holds a complete board. An error ends the sequence: the input
// failed, passed a limit or holds no board.
func Read(r io.Reader, options Options) iter.Seq2[Record, error] { return ReadAndWarn(r, options, nil) }

// ReadAndWarn is [Read], and calls warn for text that is left out or taken on trust and that might change the question.
func ReadAndWarn(r io.Reader, options Options, warn func(*Error)) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		reader := boardtext.Reader{Options: options.forReader(), Warn: warn, Yield: func(record boardtext.Record) bool { return yield(Record(record), nil) }}
		if err := reader.Read(r); err != nil {
			yield(Record{}, err)
		}
	}
}

// Parse reads a text that holds exactly one board.
func Parse(text string, options Options) (puzzle.Board, error) {
	record, err := sole(text, boardtext.Reader{Options: options.forReader()})
	return record.Board, err
}

func sole(text string, reader boardtext.Reader) (record Record, fault error) {
	reader.Yield = func(next boardtext.Record) bool {
		if fault = next.Err; fault == nil && record.Line > 0 {
			fault = boardtext.Errorf(Ambiguous, 0, "the text holds more than one board")
		}
		record = Record(next)
		return fault == nil
	}
	if err := reader.Read(strings.NewReader(text)); err != nil {
		return Record{}, err
	}
	if e, ok := fault.(*Error); ok && !strings.ContainsAny(strings.TrimSpace(text), "\r\n") {
		e.Line = 0 // the only line needs no number
	}
	if fault != nil {
		return Record{}, fault
	}
	return record, nil
}

// ParseGoal reads a goal's name, as [puzzle.Goal] knows them, or any board of
// the given size. If the size is zero, the text must be a board that shows it.
func ParseGoal(text string, size puzzle.Size) (puzzle.Board, error) {
	goal, _, err := ParseGoalLabels(text, Options{Size: size})
	return goal, err
}

// ParseGoalLabels is [ParseGoal] for a goal that may have open cells or alike
// tiles, as the options allow. The labels are as in a [Record].
func ParseGoalLabels(text string, options Options) (goal puzzle.Board, labels []int, err error) {
	options.Layout, options.Pairs = TilesOnly, false
	var doubt error // nobody could be warned
	record, err := sole(text, boardtext.Reader{Options: options.forReader(), Goals: true, Warn: func(e *Error) { doubt = e }})
	err = cmp.Or(err, doubt)
	if err != nil && !strings.ContainsFunc(text, unicode.IsDigit) && len(strings.Fields(text)) <= 1 {
		goal, err = puzzle.Goal(text, options.Size)
		return goal, nil, err
	} else if err != nil {
		return goal, nil, fmt.Errorf("goal: %w", err)
	}
	return record.Board, record.Labels, nil
}
