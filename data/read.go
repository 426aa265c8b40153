// Package data reads questions from text as people write it, and holds sets of boards.
//
// The reader reads or refuses, and never guesses; docs/input.md has its rules. A board has each
// tile once, so the tiles themselves show where it ends. The text passes through these stages:
//
//	reader.go    lines (lines.go) to the code for their form
//	scan.go      a plain line (markup.go) to phrases of tokens (token.go), each under its key (label.go)
//	phrase.go    a phrase to labels and rows
//	queue.go     rows (row.go) to blocks, and what stands above them
//	block.go     a block to a size and tiles (tiles.go)
//	entry.go     blocks to boards, which wait for what the text may add (facts.go, doubt.go)
//	question.go  an entry and the options to one question
//
// object.go, table.go, yaml.go and pddl.go turn their forms into lists of named values.
// record.go reads each list as a small text of its own, so that its doubts bear on no other.
package data

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"taquin/puzzle"
)

// Options settle what the text leaves open. Goal and the rules replace the text's own.
type Options struct {
	Size   puzzle.Size // zero: the text must show it
	Layout Layout
	// Pairs takes the boards in twos: a start, then its goal.
	Pairs bool
	// Goal is a name, as [puzzle.Goal] knows them, or a board in any form.
	Goal string
	// DefaultGoal is the goal of the boards that have no other. Where it is a board of another size, "last" is.
	DefaultGoal string
	Metric      puzzle.Metric
	Cost        string
	// Alike lets a number be on several tiles.
	Alike bool
	// Lock names the tiles that may not move, as in "1..4,9".
	Lock string
}

// Record is one question of the input. Its Goal is zero if nothing gives one, and the rules are the usual ones.
type Record struct {
	ID   string // the input's id, else the position from 1
	Line int    // where the board starts, from 1
	puzzle.Question
	Length int   // the known optimal length, or -1
	Err    error // why the board is bad, with its line; later records still follow
}

// Read yields the questions of r in constant memory, and never waits for more input while it holds a
// complete one. An error ends the sequence: the input failed, passed a limit, is in doubt or holds no board.
func Read(r io.Reader, options Options) iter.Seq2[Record, error] { return ReadAndWarn(r, options, nil) }

// ReadAndWarn is [Read], and calls warn the first time that an option replaces the text's own goal or rule.
func ReadAndWarn(r io.Reader, options Options, warn func(*Error)) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		questions, err := newResolver(options, warn)
		anyGood := false
		text := reader{Options: options, emit: func(entries []*entry) error {
			anyGood = anyGood || slices.ContainsFunc(entries, func(e *entry) bool { return questions.resolve(e).Err == nil })
			if !anyGood && len(entries) > maxFaults {
				return questions.resolve(entries[0]).Err
			}
			for _, e := range entries {
				if !yield(questions.resolve(e), nil) {
					return errEnough
				}
			}
			return nil
		}}
		if err == nil {
			err = text.read(r)
		}
		if err != nil && err != errEnough {
			yield(Record{}, err)
		}
	}
}

var errEnough = errors.New("no more boards are wanted")

// Parse reads a text that holds exactly one board.
func Parse(text string, options Options) (puzzle.Board, error) {
	record, err := ParseQuestion(text, options)
	return record.Board, err
}

// ParseQuestion reads a text that holds exactly one board, with its goal and rules.
func ParseQuestion(text string, options Options) (sole Record, fault error) {
	for record, err := range Read(strings.NewReader(text), options) {
		fault = cmp.Or(err, record.Err)
		if fault == nil && sole.Line > 0 {
			fault = errorAt(0, "the text holds more than one board")
		}
		if fault != nil {
			return Record{}, withoutOnlyLine(fault, text)
		}
		sole = record
	}
	return sole, nil
}

func withoutOnlyLine(err error, text string) error {
	fault, is := err.(*Error)
	if is && !strings.ContainsAny(strings.TrimSpace(text), "\r\n") {
		fault.Line = 0
	}
	return err
}

// ParseGoal returns the goal and the rules that the options give where there is no board. Board is that goal too.
func ParseGoal(options Options) (puzzle.Question, error) {
	options.Goal = cmp.Or(options.Goal, options.DefaultGoal, "last")
	r, err := newResolver(options, nil)
	if err != nil {
		return puzzle.Question{}, err
	}
	size := cmp.Or(r.Size, r.goal[0].size)
	if size.Cells() == 0 && r.goal[0].name != "" {
		return puzzle.Question{}, errorAt(0, "a goal's name does not show the size").give("size")
	}
	return r.question(&entry{}, &block{size: size, fromZero: r.goal[0].fromZero})
}
