package data

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"taquin/puzzle"
)

// member is a named value of a record: a key of an object, or a column of a table.
type member struct {
	key   label
	value string
}

// readRecord reads the members of a record as a text of its own. If that is refused, the record is one bad board.
func (r *reader) readRecord(members []member, line int) {
	r.flush()
	r.dropLabel()
	r.blockAt = line
	if r.inner == nil {
		r.inner = &reader{emit: r.holdAll}
	}
	inner, phrase, held := r.inner, r.inner.phrase[:0], r.inner.held[:0]
	*inner = reader{Options: r.Options, emit: inner.emit, isGoal: r.isGoal, level: r.level + 1, line: line, lastGoal: inner.lastGoal}
	inner.Layout, inner.Pairs, inner.facts, inner.blockAt = TilesOnly, false, r.facts, line
	inner.phrase, inner.held = phrase, held
	for _, m := range members {
		if (m.key.role == roleNone || m.key.role == roleID) && len(m.value) < 8 && roles[strings.ToLower(m.value)] == roleGoal {
			r.doubt(topics{goal: true}, line, m.key.text+": "+m.value) // this record may be another's goal
		}
	}
	inner.readMembers(members)
	inner.endText()
	if inner.err != nil {
		r.hold(&entry{facts: inner.facts, board: &block{line: line, err: placed(inner.err, line)}})
	}
}

func (r *reader) holdAll(ofRecord []*entry) error {
	for _, e := range ofRecord {
		e.ownGoal = e.goals != nil
		r.checkHeading(e.board)
		r.hold(e)
	}
	return r.err
}

// readMembers reads the fields and the goal first, since they bear on the boards.
func (r *reader) readMembers(members []member) {
	boards, goals := members[:0], []*block(nil)
	for _, m := range members {
		switch {
		case m.value == "", m.key.role == roleIgnored:
		case m.key.role > roleIgnored:
			r.state(m.key.role, m.value)
		case m.key.role == roleGoal:
			if r.lastGoal[m.value] == nil {
				r.lastGoal = map[string][]*block{m.value: r.readGoal(m.value)}
			}
			goals = append(goals, r.lastGoal[m.value]...)
			r.facts.goals = goals
		case isGoalName(m.value):
			r.doubt(topics{goal: true}, r.line, m.key.text+": "+m.value)
		case m.key.doubts != topics{}, m.key.role == roleNone && cues[strings.ToLower(m.value)] != roleNone, isObject(m.value) && !holdsBoard(m.value):
			r.doubt(topicsOf(wordsOf(m.key.text+" "+m.value)), r.line, m.key.text+": "+m.value)
		case m.key.isBoard() && (hasDigit(m.value) || strings.Contains(m.value, "/")) && len(m.value) > 3, m.key.role == roleNone && holdsBoard(m.value):
			boards = append(boards, m)
		}
	}
	isNamed := slices.ContainsFunc(boards, func(m member) bool { return m.key.isBoard() })
	for i, m := range boards {
		switch {
		case m.key.text == "scramble" && i > 0: // after a board, that has moves
		case m.key.isBoard():
			r.readValue(m.value)
		case !isNamed:
			r.facts.set(roleID, m.key.text, r.line)
			r.readValue(m.value)
		case r.Goal == "":
			r.refuse(errorAt(r.line, "%.40q holds a second board, which may be the goal", m.key.text).give("goal"))
		}
	}
}

func (r *reader) readValue(text string) {
	r.label, r.rest = label{role: roleBoard}, text
	for line, ok := r.next(); ok; line, ok = r.next() {
		if !r.readObjects(line) {
			r.readPlain(line)
		}
	}
	r.flush()
}

var manyCells = regexp.MustCompile(`(\d+[\s,/\[\]]+){5}\d|"\d{9}"`)

// holdsBoard looks into the value of an unknown key.
func holdsBoard(text string) bool {
	if len(text) < lineCells || !strings.Contains(text, "1") || !strings.Contains(text, "3") {
		return false
	} else if strings.Contains(text, "{") && strings.Contains(text, ":") { // to read it here too would double the work at each depth
		return manyCells.MatchString(text)
	}
	for record := range Read(strings.NewReader(text), Options{}) {
		return record.Board.Size().Cells() > 0
	}
	return false
}

// readGoal reads a text that is a goal, as often as it states it. A fault of the cells shows only with a board, whose size and rules may mend it.
func (r *reader) readGoal(text string) (goals []*block) {
	if !strings.ContainsAny(strings.TrimSpace(text), "0123456789 \n/*_,") {
		_, err := puzzle.Goal(text, puzzle.Size{Width: 2, Height: 2})
		r.stop(err)
		return []*block{{name: text}}
	}
	inner := reader{Options: Options{Alike: r.facts.isAlike(r.Alike)}, isGoal: true, level: r.level + 1}
	inner.emit = func(entries []*entry) error {
		for _, e := range entries {
			e.board.line = 0 // it is no line of the input
			goals = append(append(goals, e.goals...), e.board)
		}
		if len(goals) > 1 && (len(goals) > 2 || cmp.Or(goals[0].name, goals[1].name) == "") { // a name may stand beside its cells
			return errorAt(0, "the text holds more than one board")
		}
		return nil
	}
	if err := inner.read(strings.NewReader(text)); err != nil {
		r.stop(fmt.Errorf("goal: %w", withoutOnlyLine(err, text)))
		return nil
	}
	return goals
}
