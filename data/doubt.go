package data

import (
	"cmp"
	"strconv"
	"strings"
)

// doubts are what the text leaves open so far. More text may settle them.
type doubts struct {
	unsure     *Error   // of the goal of any board that has none of its own
	unusedGoal int      // the line of a leading goal that no board has followed
	count      field    // the number above the first board, if it can only be how many there are
	names      [2]label // of the first two boards, while the second is that of every second board
}

// refuse ends the reading at a doubt that may bear on any board. In an object, it bears on that object's alone.
func (r *reader) refuse(doubt *Error) {
	if r.objects > 0 {
		r.facts.doubt = cmp.Or(r.facts.doubt, doubt)
		return
	}
	r.held = nil
	r.stop(doubt)
}

// doubtGoal notes words that leave the goal in doubt, unless it is given elsewhere.
func (r *reader) doubtGoal(words label) {
	if r.objects > 0 && r.Goal == "" {
		r.refuse(goalDoubt(words))
	} else if r.objects == 0 {
		r.unsure = cmp.Or(r.unsure, goalDoubt(words))
	}
}

func goalDoubt(words label) *Error {
	text := strings.ReplaceAll(strings.TrimSpace(cmp.Or(words.text, words.name)), string(arrowSign), "->")
	return errorAt(words.line, "%.60q may speak of the goal or the blank, and is no label such as \"Goal:\" that stands before a board", text).give("goal", "")
}

func noRole(line int, text string) *Error {
	return errorAt(line, "%.40q is no board, size or count of boards, and may change the question: if it is a remark, put # before the line", text)
}

// checkHeading finds a role for each number above a board.
func (r *reader) checkHeading(b *block) {
	numbers, line := r.heading.cells, r.heading.line
	r.heading = row{}
	if b.err != nil || describesSize(numbers, b) {
		return
	}
	first := int(numbers[0].value)
	switch {
	case !describesSize(numbers[1:], b), first == b.size.Cells()-1: // the number of tiles and then a cell may place the goal's blank
	case first == r.positions+1:
		return
	case r.positions == 0 && r.count.line == 0:
		r.count = field{text: numbers[0].text, line: line}
		return
	}
	r.refuse(noRole(line, textOf(numbers)))
}

// describesSize reports whether numbers, if any, are a board's sides or the number of its tiles or cells.
func describesSize(numbers []token, b *block) bool {
	if len(numbers) == 0 {
		return true
	}
	width, height, x, y := int16(b.size.Width), int16(b.size.Height), numbers[0].value, numbers[len(numbers)-1].value
	isCount := len(numbers) == 1 && (x == width*height || x == width*height-1)
	return isCount || len(numbers) <= 2 && (x == width && y == height || x == height && y == width)
}

func (r *reader) miscounted() bool {
	return r.count.line > 0 && r.count.text != strconv.Itoa(r.positions) && (!r.Pairs || r.count.text != strconv.Itoa(2*r.positions))
}

// takeTurns reports whether two names alternate, as those of starts and goals in another language would.
func (r *reader) takeTurns() bool {
	return r.names[1].name != "" && r.positions != 3 && r.Goal == "" && !r.Pairs && !r.last.ownGoal
}

// noteName follows the names that boards stand under.
func (r *reader) noteName(name label) {
	if r.positions <= 2 {
		r.names[r.positions-1] = name
	}
	isSecond, hasSecondName := r.positions%2 == 0, name.name == r.names[1].name
	if isSecond != hasSecondName || r.names[0].name == r.names[1].name {
		r.names[1] = label{}
	}
}

// doubtOf returns the doubt that bears on a board, if any.
func (r *reader) doubtOf(e *entry) *Error {
	for of, line := range r.trails {
		if line == 0 {
			continue
		}
		lacksIt := role(of) >= roleMetric && e.get(role(of)).line == 0 || role(of) == roleGoal && e.goals == nil && r.Goal == ""
		if lacksIt && e.board.err == nil {
			return errorAt(line, "this follows one board, and may be meant for that of line %d too: put it before the boards that it is for", e.line)
		}
	}
	switch {
	case e.ownGoal, r.Goal != "", r.Pairs:
		return nil
	case r.takeTurns():
		return errorAt(r.names[1].line, "every second board stands under %.40q, which may mean the goal", r.names[1].name).give("pairs", "").give("goal", "")
	}
	return r.unsure
}
