// Package data reads questions from text as people write it, and holds sets of boards.
//
// The reader reads or refuses, and never guesses; docs/input.md has its rules. A board has each
// tile once, so the tiles themselves show where it ends. The text passes through these stages:
//
//	lines.go     bytes to lines, and markup.go each to plain text
//	scan.go      a line to phrases of tokens (token.go), each under its key (label.go)
//	phrase.go    a phrase to labels and rows
//	queue.go     rows (row.go) to blocks, and what stands above them
//	block.go     a block to a size and tiles (tiles.go)
//	entry.go     blocks to boards, which wait for what the text may add (facts.go, doubt.go)
//	question.go  an entry and the options to one question
//
// object.go, yaml.go, table.go, pddl.go and answer.go read forms whose structure is given.
package data

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

const (
	maxLine        = 1 << 20 // bytes; a longer list is cut between its items
	maxObject      = 64 << 20
	maxRecord      = 64 << 10 // bytes of a table's record that spans lines
	maxRecordLines = 1000
	maxNesting     = 64
	maxCells       = puzzle.MaxSide * puzzle.MaxSide
	maxTokens      = 4 * maxCells // of one board, with its empty cells and words
	maxIdleLines   = 10_000       // before the first board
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
		text := reader{Options: options, warn: warn, yield: func(record Record) bool { return yield(record, nil) }}
		if err := text.read(r); err != nil {
			yield(Record{}, err)
		}
	}
}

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
	r := reader{Options: options}
	if err := r.prepare(); err != nil {
		return puzzle.Question{}, err
	}
	stated, size := r.defaultGoal, r.Size
	if r.Goal != "" {
		stated = r.goal
	}
	if stated.block != nil {
		size = cmp.Or(size, stated.block.size)
	} else if size.Cells() == 0 {
		return puzzle.Question{}, errorAt(0, "a goal's name does not show the size").give("size", "")
	}
	f := frame{size: size, layout: TilesOnly, alike: r.Alike, goal: true, fromZero: stated.block != nil && stated.block.fromZero}
	written, goalErr := r.goalOf(&entry{}, f)
	given, rulesErr := r.rulesOf(&entry{})
	if err := cmp.Or(goalErr, rulesErr); err != nil {
		return puzzle.Question{}, err
	}
	return written.Question(given)
}

// parseStated reads a text that is a goal. A fault of its cells shows only with a board, whose size and rules may mend it.
func parseStated(text string, alike bool) (statedGoal, error) {
	if !strings.ContainsAny(strings.TrimSpace(text), "0123456789 \n/*_,") {
		_, err := puzzle.Goal(text, puzzle.Size{Width: 2, Height: 2})
		return statedGoal{name: text}, err
	}
	r := reader{Options: Options{Alike: alike}, onlyGoals: true}
	err := r.read(strings.NewReader(text))
	for _, e := range r.held {
		if err == nil && e.goals == nil { // a table's record that has no board
			err = e.board.err
		}
	}
	if err == nil && len(r.held) > 1 && (len(r.held) > 2 || r.held[0].goals[0].block != nil) { // "snail (…)" is one
		err = errorAt(0, "the text holds more than one board")
	}
	if err != nil {
		return statedGoal{}, fmt.Errorf("goal: %w", withoutOnlyLine(err, text))
	}
	goal := r.last.goals[0]
	goal.line = 0
	return goal, nil
}

// errEnough stops the reading when the caller wants no more.
var errEnough = errors.New("no more boards are wanted")

// reader reads one text.
type reader struct {
	Options
	goal, defaultGoal statedGoal
	onlyGoals         bool // the text is a goal, whether labelled so or not
	yield             func(Record) bool
	warn              func(*Error)
	replaced          bool  // an option overrules what the text says of the current board
	err               error // ends the reading

	scanner
	queue
	entries
	doubts
	goalText string // of the last object that had a goal
	lastGoal statedGoal
	goalErr  error
	objects  int // that are being read, one within another
	object   object
	table    table
	problem  problem
	item     item
	answer   answer
}

func (r *reader) stop(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) prepare() (err error) {
	if r.Layout < AutoLayout || r.Layout > IDTilesLength {
		return fmt.Errorf("unknown layout %v", r.Layout)
	}
	if r.Size != (puzzle.Size{}) {
		err = r.Size.Validate()
	}
	if err == nil && r.Goal != "" {
		r.goal, err = parseStated(r.Goal, r.Alike)
	}
	if err == nil {
		r.defaultGoal, err = parseStated(cmp.Or(r.DefaultGoal, "last"), r.Alike)
	}
	return cmp.Or(err, rules.Check(puzzle.Rules{Metric: r.Metric, Cost: r.Cost}))
}

func (r *reader) read(input io.Reader) error {
	r.stop(r.prepare())
	lines := newLines(input, func() error {
		r.answerSettled()
		return r.err
	})
	for r.err == nil && lines.Scan() && lines.Err() == nil { // a failed read leaves half a line
		r.line = lines.number
		r.readLine(lines.Text())
	}
	r.stop(lines.Err())
	if r.table.record != "" || r.problem.line > 0 || r.object.depth > 0 || r.commentEnd != "" {
		r.stop(errorAt(cmp.Or(r.problem.line, r.object.line, r.table.line, r.openedAt), "a bracket, a comment or a quotation mark is never closed"))
	}
	if r.err == nil {
		r.endItem()
		r.endText()
	}
	fault := r.err
	if fault != errEnough && len(r.held) > 1 && !r.onlyGoals { // what came before a limit or a failure is still good
		r.err = nil
		r.release(len(r.held) - 1)
	}
	if r.err == errEnough {
		return nil
	}
	return fault
}

func (r *reader) readLine(line string) {
	switch {
	case strings.IndexByte(line, 0) >= 0:
		r.stop(errorAt(r.line, "this is no text: save it as UTF-8, or as UTF-16 with a byte order mark"))
	case r.line > maxIdleLines && r.last == nil && r.valueAt == 0 && r.depth+r.object.depth+r.problem.depth == 0:
		r.stop(errorAt(0, "the text holds no board in its first %d lines", maxIdleLines))
	case r.readBlockComment(line), r.readTableLine(line), r.readProblemLine(line), r.readObjectLine(line):
	case r.readItemLine(line), r.readAnswerLine(line), r.readHeader(line):
	default:
		r.readPlain(line)
	}
}
