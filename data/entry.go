package data

import (
	"cmp"
	"slices"
	"strings"
)

// entry is a board of the text, with all that has been said of it.
type entry struct {
	facts
	board    *block
	id       string
	position int
	awaits   bool // it is labelled as a start
	ownGoal  bool
}

// entries wait for text that may yet bear on them.
type entries struct {
	held      []*entry
	heldCells int
	last      *entry
	positions int
	blockAt   int // the line of the last board or goal

	facts      facts           // of the boards that follow
	leads      [roleCount]bool // statements of that kind stand before their boards
	trails     [roleCount]int  // the line of the first that stands after its board
	goalsTrail bool
}

func (r *reader) lacksPartner() bool { return r.Pairs && len(r.held) > 0 && !r.last.ownGoal }

// addBlock makes a block a board, or the goal that the text announces.
func (r *reader) addBlock(b *block) {
	above, first := r.label, b.rows[0]
	r.label, r.blockAt = label{}, b.line
	r.checkHeading(b)
	if b.frame.goal {
		r.addGoal(b, above.arrow || above.role != roleGoal)
		return
	}
	name := *cmp.Or(first.name, &above)
	if above.pair {
		r.doubt(topics{goal: true}, above.line, above.text)
	} else if first.argument && above.role == roleNone {
		r.unsure = cmp.Or(r.unsure, errorAt(b.line, "a call or a tuple has a second board, which may be the goal").give("pairs", "goal"))
	} else if name.isOutcome() {
		r.doubt(topics{goal: true}, name.line, name.text)
	}
	r.hold(&entry{facts: r.facts, board: b, id: cmp.Or(b.id, first.id(above)), awaits: above.role == roleStart})
	r.facts.fields = r.facts.without(roleID, roleLength, roleSpent) // these hold for one board
	if first.name != nil && !first.keyed || b.length != "" {        // the name is an id
		name = label{}
	}
	r.noteName(name)
}

// id returns the few words before a row, or the number in its label: "Puzzle 9" is 9.
func (w row) id(above label) string {
	name := *cmp.Or(w.name, &above)
	if name.role != roleNone {
		_, number, _ := strings.Cut(name.text, " ")
		name.text = strings.TrimLeftFunc(number, func(r rune) bool { return r < '0' || r > '9' })
	}
	if w.name == nil && name.role == roleNone || strings.Count(name.text, " ") > 2 && !w.keyed {
		return ""
	}
	return name.text
}

func (r *reader) hold(e *entry) {
	if r.err != nil {
		return
	} else if r.lacksPartner() && !e.awaits && !e.ownGoal {
		r.addGoal(e.board, true)
		return
	}
	r.positions++
	e.position, r.unusedGoal = r.positions, 0
	r.held, r.last, r.heldCells = append(r.held, e), e, r.heldCells+16+len(e.board.labels)
	if r.heldCells > maxHeld {
		r.release(len(r.held) - 1)
	}
}

// answerSettled releases the boards that more input is unlikely to change.
func (r *reader) answerSettled() error {
	if r.depth > 0 || !r.takeSettled() || r.label.role == roleGoal || r.heading != nil || r.last == nil || r.miscounted() || r.takeTurns() {
		return r.err
	}
	n := len(r.held)
	if !r.last.ownGoal && !r.leads[roleGoal] && (r.Pairs || r.last.awaits || r.goalsTrail) {
		n = max(0, n-1)
	}
	r.release(n)
	return r.err
}

// endText refuses what is left without a role, and releases the other boards.
func (r *reader) endText() {
	if r.err != nil {
		return
	}
	r.flush()
	r.dropLabel()
	switch {
	case r.depth > 0:
		r.stop(errorAt(r.openedAt, "a bracket is never closed"))
	case slices.ContainsFunc(r.heading, func(t token) bool { return t.value != 0 }): // zeros mark the end
		r.refuse(noRole(r.headingAt, r.heading.String()))
	case r.last == nil:
		r.stop(errorAt(0, "the text holds no board"))
	case r.miscounted():
		r.refuse(noRole(r.count.line, r.count.text))
	case r.unusedGoal > 0, r.facts.get(roleSize).line > r.blockAt:
		r.refuse(errorAt(cmp.Or(r.unusedGoal, r.facts.get(roleSize).line), "no board follows this, and it may be meant for one before it"))
	default:
		r.release(len(r.held))
	}
}

// release emits the first n entries, unless a doubt bears on one of them.
func (r *reader) release(n int) {
	for _, e := range r.held[:n] {
		if doubt := r.doubtOf(e); doubt != nil {
			r.refuse(doubt)
			return
		}
	}
	if r.err == nil {
		r.stop(r.emit(r.held[:n]))
	}
	r.held, r.heldCells = slices.Delete(r.held, 0, n), 0
}
