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

// resolve puts a question together. For each part the options come first, then the text, then the default.
func (r *reader) resolve(e *entry) Record {
	record := Record{ID: cmp.Or(e.get(roleID).text, e.id), Line: e.line, Length: -1}
	board := r.boardOf(e)
	f := frame{size: board.size, layout: TilesOnly, alike: r.alikeIn(&e.facts), goal: true, fromZero: board.fromZero}
	fault := cmp.Or(e.doubt, board.err)
	if fault != nil {
		record.Err = fault
		return record
	}
	r.replaced = false
	written, goalErr := r.goalOf(e, f)
	given, rulesErr := r.rulesOf(e)
	err := cmp.Or(goalErr, rulesErr)
	if err == nil {
		written.Labels = board.labels
		record.Question, err = written.Question(given)
	}
	if err != nil {
		record.Err = placed(err, e.line)
		return record
	}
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

// boardOf reads a board again if the text has since said more of it. A goal's rows show the shape too.
func (r *reader) boardOf(e *entry) *block {
	b, f := e.board, e.frame
	f.size, f.alike = cmp.Or(r.sizeIn(&e.facts), f.size), r.alikeIn(&e.facts)
	if b.err.asksFor("size") {
		for _, goal := range append([]statedGoal{r.goal}, e.goals...) {
			f.size = cmp.Or(f.size, cmp.Or(goal.block, b).size)
		}
	}
	if f != e.frame && b.rows != nil {
		b = f.read(b.rows)
	} else if b.err == nil && f.size != e.frame.size && f.size != b.size {
		return &block{err: errorAt(e.line, "the board is %v, but its size is given as %v", b.size, f.size)}
	}
	size := e.get(roleSize)
	if b.err == nil && size.line > 0 && f.size.Cells() == 0 && !describesSize(tokensOf(size.text), b) {
		return &block{err: errorAt(size.line, "the size is given as %.20q, but the board is %v", size.text, b.size)}
	}
	return b
}

func tokensOf(text string) (tokens []token) {
	for _, piece := range strings.FieldsFunc(text, func(r rune) bool { return !isAlphanumeric(r) }) {
		tokens = append(tokens, spell(piece))
	}
	return tokens
}

// written reads a goal for a board.
func (g *statedGoal) written(f frame) (_ rules.Written, err error) {
	if g.block == nil {
		if g.named.Size() != f.size {
			g.named, err = puzzle.Goal(strings.Trim(g.name, ". "), f.size)
		}
		return rules.Written{Size: f.size, Goal: g.named}, err
	}
	b := g.block
	if b.err != nil || b.size != f.size || f.fromZero && !b.fromZero {
		b = f.read(b.rows)
	}
	if b.err != nil {
		return rules.Written{}, &Error{g.line, fmt.Errorf("goal: %w", b.err.Err), b.err.Remedies}
	} else if b.fromZero != f.fromZero {
		return rules.Written{}, errorAt(g.line, "of the board and its goal, one counts its tiles from 0 and the other from 1")
	}
	return rules.Written{Size: b.size, GoalLabels: b.labels}, nil
}

func (r *reader) goalOf(e *entry, f frame) (goal rules.Written, err error) {
	for i := range e.goals {
		stated := &e.goals[i]
		other, fault := stated.written(f)
		if fault == nil && i > 0 && !slices.Equal(other.Wanted(), goal.Wanted()) {
			fault = errorAt(stated.line, "this is a second goal for one board, after that of line %d", e.goals[0].line).give("goal", "")
		}
		goal, err = other, cmp.Or(err, fault)
	}
	switch {
	case r.Goal != "":
		own := goal.Wanted()
		goal, err = r.goal.written(f)
		if e.goals != nil && err == nil && !slices.Equal(own, goal.Wanted()) {
			r.replace(e.line, "goal", rules.Format(f.size, own))
		}
	case e.goals == nil:
		goal, err = r.defaultGoal.written(f)
		if err != nil { // it is of another size
			return (&statedGoal{name: "last"}).written(f)
		}
	}
	return goal, err
}

func (r *reader) rulesOf(e *entry) (given puzzle.Rules, err error) {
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
		return given, errorAt(spent.line, "the cost is %s and the length %s, but the rules are not stated", spent.text, length.text).give("metric", "").give("cost", "")
	}
	lock := choose("lock", r.Lock, e.get(roleLock))
	if lock != "" {
		given.Lock, err = rules.ParseLock(lock)
	}
	return given, cmp.Or(err, rules.Check(given))
}

// replace notes that an option overrules the text, whose length is then that of another question.
func (r *reader) replace(line int, option, own string) {
	if r.warn != nil {
		r.warn(&Error{Line: line, Err: fmt.Errorf("%s replaces the input's own %[1]s, %s", option, own)})
	}
	r.replaced, r.warn = true, nil
}
