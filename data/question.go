package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// resolver puts questions together. For each part the options come first, then the text, then the default.
type resolver struct {
	Options
	goal, defaultGoal []*block
	warn              func(*Error)
	replaced          bool // an option overrules what the text says of the current board
}

func newResolver(options Options, warn func(*Error)) (*resolver, error) {
	r, goals := &resolver{Options: options, warn: warn}, reader{Options: options}
	if r.Layout < AutoLayout || r.Layout > IDTilesLength {
		return nil, fmt.Errorf("unknown layout %v", r.Layout)
	}
	if r.Size != (puzzle.Size{}) {
		goals.stop(r.Size.Validate())
	}
	if r.Goal != "" {
		r.goal = goals.readGoal(r.Goal)
	}
	r.defaultGoal = goals.readGoal(cmp.Or(r.DefaultGoal, "last"))
	return r, cmp.Or(goals.err, rules.Check(puzzle.Rules{Metric: r.Metric, Cost: r.Cost}))
}

func (r *resolver) resolve(e *entry) Record {
	record := Record{ID: cmp.Or(e.get(roleID).text, e.id, strconv.Itoa(e.position)), Line: e.board.line, Length: -1}
	board := r.boardOf(e)
	question, err := r.question(e, board)
	if err != nil {
		record.Err = placed(err, record.Line)
		return record
	}
	record.Question = question
	if e.goals == nil && r.Goal+r.DefaultGoal == "" && rules.KindOf(record.Rules) == 0 {
		record.Goal = puzzle.Board{}
	}
	length, err := strconv.Atoi(cmp.Or(board.length, e.get(roleLength).text, "-1"))
	if err == nil && length >= 0 && !r.replaced && (e.get(roleOptimal).line == 0 || e.get(roleOptimal).isTrue()) {
		record.Length = length
	}
	return record
}

// placed gives an error the line of its board, if it has none.
func placed(err error, line int) *Error {
	fault, is := err.(*Error)
	if !is {
		return &Error{Line: line, Err: err}
	}
	return &Error{cmp.Or(fault.Line, line), fault.Err, fault.Remedies}
}

// boardOf reads a board with all that the text has said of it. A goal's rows show the shape too.
func (r *resolver) boardOf(e *entry) *block {
	f := e.board.frame
	f.size, f.alike = cmp.Or(e.size(r.Size), f.size), e.isAlike(r.Alike)
	if e.board.err.asksFor("size") {
		for _, goal := range slices.Concat(r.goal, e.goals) {
			f.size = cmp.Or(f.size, goal.size)
		}
	}
	b, size := e.board.under(f), e.get(roleSize)
	if b.err == nil && size.line > 0 && f.size.Cells() == 0 && !describesSize(tokensOf(size.text), b.size) {
		return &block{err: errorAt(size.line, "the size is given as %.20q, but the board is %v", size.text, b.size)}
	}
	return b
}

func (r *resolver) question(e *entry, board *block) (puzzle.Question, error) {
	if board.err != nil {
		return puzzle.Question{}, board.err
	}
	r.replaced = false
	f := frame{size: board.size, layout: TilesOnly, alike: e.isAlike(r.Alike), goal: true, fromZero: board.fromZero}
	written, err := f.agreed(e.goals)
	switch {
	case r.goal != nil:
		own := written.Wanted()
		written, err = f.agreed(r.goal)
		if e.goals != nil && err == nil && !slices.Equal(own, written.Wanted()) {
			r.replace(e.board.line, "goal", rules.Format(f.size, own))
		}
	case e.goals == nil:
		written, err = f.agreed(r.defaultGoal)
		if err != nil { // it is of another size
			written, err = f.written(&block{name: "last"})
		}
	}
	given, rulesErr := r.rulesOf(e)
	if err != nil || rulesErr != nil {
		return puzzle.Question{}, cmp.Or(err, rulesErr)
	}
	written.Labels = board.labels
	return written.Question(given)
}

// agreed reads the goals of one board, which must be the same.
func (f frame) agreed(goals []*block) (goal rules.Written, err error) {
	for i, stated := range goals {
		other, fault := f.written(stated)
		if fault == nil && i > 0 && !slices.Equal(other.Wanted(), goal.Wanted()) {
			fault = errorAt(stated.line, "this is a second goal for one board").give("goal")
		}
		goal, err = other, cmp.Or(err, fault)
	}
	return goal, err
}

func (f frame) written(goal *block) (_ rules.Written, err error) {
	if goal.name != "" {
		if goal.named.Size() != f.size {
			goal.named, err = puzzle.Goal(strings.Trim(goal.name, ". "), f.size)
		}
		return rules.Written{Size: f.size, Goal: goal.named}, err
	}
	f.positions = goal.frame.positions
	b := goal.under(f)
	if b.err != nil {
		return rules.Written{}, &Error{goal.line, fmt.Errorf("goal: %w", b.err.Err), b.err.Remedies}
	} else if b.fromZero != f.fromZero {
		return rules.Written{}, errorAt(goal.line, "of the board and its goal, one counts its tiles from 0 and the other from 1")
	}
	return rules.Written{Size: b.size, GoalLabels: b.labels}, nil
}

func (r *resolver) rulesOf(e *entry) (given puzzle.Rules, err error) {
	choose := func(name, option string, stated field) string {
		if option != "" && stated.text != "" && !strings.EqualFold(option, stated.text) {
			r.replace(stated.line, name, stated.text)
		}
		return cmp.Or(option, stated.text)
	}
	given.Metric = puzzle.Metric(strings.ToLower(choose("metric", string(r.Metric), e.get(roleMetric))))
	given.Cost = choose("cost", r.Cost, e.get(roleCost))
	spent, length := e.get(roleSpent), e.get(roleLength)
	if spent.line > 0 && length.line > 0 && spent.text != length.text && given.Cost == "" && given.Metric == "" {
		return given, errorAt(spent.line, "the cost is %s and the length %s, but the rules are not stated", spent.text, length.text).give("metric", "cost")
	}
	lock := choose("lock", r.Lock, e.get(roleLock))
	if lock != "" {
		given.Lock, err = rules.ParseLock(lock)
	}
	return given, cmp.Or(err, rules.Check(given))
}

// replace notes that an option overrules the text, whose length is then that of another question.
func (r *resolver) replace(line int, option, own string) {
	if r.warn != nil {
		r.warn(errorAt(line, "%s replaces the input's own %[1]s, %s", option, own))
	}
	r.replaced, r.warn = true, nil
}
