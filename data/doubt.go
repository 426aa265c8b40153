package data

import (
	"slices"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// doubts are what the text leaves open so far. More text may settle them.
type doubts struct {
	unsure      *Error // of the goal of any board that has none of its own
	unsureRules *Error // of any board whose rules are not stated
	mayBeHeader bool   // the first line counts from 0, as pandas names columns
	unusedGoal  int    // the line of a leading goal that no board has followed
	count       field  // the number above the first board, if it can only be how many there are
	secondName  field  // of the second board, while that is the name of every second board and no other
	firstName   string
}

// refuse ends the reading at a doubt that may bear on any board.
func (r *reader) refuse(doubt *Error) {
	r.held = nil
	r.stop(doubt)
}

// doubt notes words that leave the goal or the rules open, unless those are given elsewhere.
func (r *reader) doubt(about topics, line int, words string) {
	words = strings.ReplaceAll(strings.TrimSpace(words), string(arrowSign), "->")
	if about.goal && r.unsure == nil {
		r.unsure = errorAt(line, `%.60q may speak of the goal or the blank, and is no label such as "Goal:" that stands before a board`, words).give("goal")
	}
	if about.rules && r.unsureRules == nil && r.Metric == "" && r.Cost == "" && r.Lock == "" {
		r.unsureRules = errorAt(line, `%.60q may speak of the rules, and is no line such as "rules: cost=heavy lock=3"`, words).give("metric", "cost", "lock")
	}
}

func noRole(line int, text string) *Error {
	return errorAt(line, "%.40q is no board, size or count of boards, and may change the question: if it is a remark, put # before the line", text)
}

// checkHeading finds a role for each number above a board.
func (r *reader) checkHeading(b *block) {
	numbers, line := r.heading, r.headingAt
	r.heading, r.headingAt = nil, 0
	// The number of tiles is no count or position: with a cell after it, it may place the goal's blank.
	mayCount := len(numbers) > 0 && describesSize(numbers[1:], b.size) && int(numbers[0].value) != b.size.Cells()-1
	switch {
	case b.err != nil, describesSize(numbers, b.size), mayCount && int(numbers[0].value) == r.positions+1:
	case mayCount && r.positions == 0 && r.count.line == 0:
		r.count = field{text: numbers[0].text, line: line}
	default:
		r.refuse(noRole(line, numbers.String()))
	}
}

// describesSize reports whether numbers, if any, are a board's sides or the number of its tiles or cells.
func describesSize(numbers tokens, size puzzle.Size) bool {
	if len(numbers) == 0 {
		return true
	}
	x, y := int(numbers[0].value), int(numbers[len(numbers)-1].value)
	isCount := len(numbers) == 1 && (x == size.Cells() || x == size.Cells()-1)
	return isCount || len(numbers) <= 2 && (x == size.Width && y == size.Height || x == size.Height && y == size.Width)
}

func (r *reader) miscounted() bool {
	return r.count.line > 0 && r.count.text != strconv.Itoa(r.positions) && (!r.Pairs || r.count.text != strconv.Itoa(2*r.positions))
}

// takeTurns reports whether two names alternate, as those of starts and goals in another language would.
func (r *reader) takeTurns() bool {
	return r.secondName.text != "" && r.positions != 3 && r.Goal == "" && !r.Pairs && !r.last.ownGoal
}

// noteName follows the names that boards stand under.
func (r *reader) noteName(l label) {
	switch {
	case r.positions == 1:
		r.firstName = l.name
	case r.positions == 2 && l.name != r.firstName:
		r.secondName = field{text: l.name, line: l.line}
	case (r.positions%2 == 0) != (l.name == r.secondName.text):
		r.secondName = field{}
	}
}

// doubtOf returns the doubt that bears on a board, if any.
func (r *reader) doubtOf(e *entry) *Error {
	for _, of := range []role{roleGoal, roleSize, roleWidth, roleMetric, roleCost, roleAlike, roleLock} {
		if r.trails[of] > 0 && e.get(of).line == 0 && (of != roleGoal || e.goals == nil && r.Goal == "") && e.board.err == nil {
			return errorAt(r.trails[of], "this follows one board, and may be meant for that of line %d too: put it before the boards that it is for", e.board.line)
		}
	}
	statesRules := func(f field) bool { return f.role >= roleMetric || f.role == roleLength }
	switch {
	case r.unsureRules != nil && !slices.ContainsFunc(e.fields, statesRules) && e.board.length == "": // a known length shows up other rules
		return r.unsureRules
	case r.mayBeHeader && e.position == 1 && r.positions > 1 && r.Layout == AutoLayout && slices.IsSorted(e.board.labels):
		return errorAt(1, "this may be a board, or the numbers of the columns, which need a # before them").give("layout tiles")
	case r.Pairs && !e.ownGoal && e.board.err == nil:
		return errorAt(e.board.line, "no goal follows this board, so the boards do not come in pairs")
	case e.ownGoal, r.Goal != "", r.Pairs, r.isGoal:
		return nil
	case r.takeTurns():
		return errorAt(r.secondName.line, "every second board stands under %.40q, which may mean the goal", r.secondName.text).give("pairs", "goal")
	}
	return r.unsure
}
