package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// entry is a board of the text, with all that has been said of it.
type entry struct {
	facts
	board   *block
	frame   frame
	line    int
	id      string
	awaits  bool // it is labelled as a start
	ownGoal bool
}

// entries wait for text that may yet bear on them.
type entries struct {
	held      []*entry
	heldCells int
	last      *entry
	positions int
	lastID    int16
	blockAt   int // the line of the last board or goal
	anyGood   bool

	facts         facts          // of the boards that follow
	leads, trails [roleCount]int // the line of a statement that stands so
	goalsTrail    bool
	positional    bool // the last board gave each tile's cell
}

const (
	maxHeld   = 1 << 16 // cells wait, so that a doubt late in a text still refuses the boards before it
	maxFaults = 5       // bad boards are told of one by one, in a text that has no good one
)

func (r *reader) expectsGoal() bool {
	lacksGoal := r.Pairs && r.label.role != roleStart && len(r.held) > 0 && !r.last.ownGoal
	return r.onlyGoals || r.label.role == roleGoal || lacksGoal
}

// addBlock makes a block a board, or the goal that the text announces.
func (r *reader) addBlock(b *block) {
	l, first, f := r.label, b.rows[0], r.frame()
	r.label, r.blockAt = label{}, first.line
	r.checkHeading(b)
	if b.err != nil || f.goal {
		b.rows = slices.Clone(b.rows) // it may be read again, and the queue moves on
	} else {
		b.rows = nil
	}
	r.positional = l.positions || r.positional && f.goal
	if r.positional && b.err == nil {
		for tile, cell := range slices.Clone(b.labels) {
			b.labels[max(cell, 0)%len(b.labels)] = tile
		}
	}
	if f.goal {
		r.addGoal(statedGoal{block: b, line: first.line}, l.arrow || l.role != roleGoal)
		return
	}
	if l.pair {
		r.doubtGoal(l)
	} else if first.name.isOutcome() && r.objects == 0 {
		r.doubtGoal(first.name)
	}
	r.hold(&entry{facts: r.facts, board: b, frame: f, line: first.line, id: cmp.Or(b.id, first.id(l)), awaits: l.role == roleStart})
	r.facts.fields = r.facts.without(roleID) // these two hold for one board
	r.facts.fields = r.facts.without(roleLength)
	r.lastID, r.unusedGoal = 0, 0
	if b.id != "" {
		r.lastID = spell(b.id).value
	}
	isID := first.name.text != "" && !first.keyed || b.length != "" || r.objects > 0
	if isID {
		r.noteName(label{})
	} else {
		r.noteName(first.name)
	}
}

// id returns the few words before a row, or the number in its label: "Puzzle 9" is 9.
func (w row) id(above label) string {
	name := cmp.Or(w.name.text, above.text)
	if w.name.role != roleNone || w.name.text == "" {
		_, name, _ = strings.Cut(name, " ")
		name = strings.TrimLeftFunc(name, func(r rune) bool { return r < '0' || r > '9' })
	}
	if strings.Count(name, " ") > 2 && !w.keyed {
		return ""
	}
	return name
}

func (r *reader) hold(e *entry) {
	r.positions++
	e.id = cmp.Or(e.get(roleID).text, e.id, strconv.Itoa(r.positions))
	r.held, r.last, r.heldCells = append(r.held, e), e, r.heldCells+16+len(e.board.labels)
	if r.heldCells > maxHeld {
		r.release(len(r.held) - 1)
	}
}

// answerSettled yields the boards that more input is unlikely to change.
func (r *reader) answerSettled() {
	if r.depth > 0 || !r.takeSettled() || r.label.role == roleGoal || r.heading.cells != nil || r.last == nil || r.miscounted() || r.takeTurns() {
		return
	}
	n := len(r.held)
	if !r.last.ownGoal && r.leads[roleGoal] == 0 && (r.Pairs || r.last.awaits || r.goalsTrail || r.trails[roleGoal] > 0) {
		n = max(0, n-1)
	}
	r.release(n)
}

// endText refuses what is left without a role, and yields the other boards.
func (r *reader) endText() {
	r.flush()
	r.dropLabel()
	switch {
	case r.depth > 0:
		r.stop(errorAt(r.openedAt, "a bracket is never closed"))
	case slices.ContainsFunc(r.heading.cells, func(t token) bool { return t.value != 0 }): // zeros mark the end
		r.refuse(noRole(r.heading.line, textOf(r.heading.cells)))
	case r.last == nil:
		r.stop(errorAt(0, "the text holds no board"))
	case r.miscounted():
		r.refuse(noRole(r.count.line, r.count.text))
	case r.Pairs && !r.last.ownGoal && r.last.board.err == nil:
		r.refuse(errorAt(r.last.line, "no goal follows this board, so the boards do not come in pairs"))
	case r.unusedGoal > 0, r.facts.get(roleSize).line > r.blockAt:
		r.refuse(errorAt(cmp.Or(r.unusedGoal, r.facts.get(roleSize).line), "no board follows this, and it may be meant for one before it"))
	case !r.onlyGoals:
		r.release(len(r.held))
	}
}

// release yields the first n entries, unless a doubt bears on one of them.
func (r *reader) release(n int) {
	records := make([]Record, n)
	for i, e := range r.held[:n] {
		if doubt := r.doubtOf(e); doubt != nil {
			r.held = nil
			r.stop(doubt)
			return
		}
		records[i] = r.resolve(e)
		r.anyGood = r.anyGood || records[i].Err == nil
	}
	r.held, r.heldCells = slices.Delete(r.held, 0, n), 0
	if !r.anyGood && n > maxFaults {
		r.stop(records[0].Err)
	}
	for _, record := range records {
		if r.err == nil && !r.yield(record) {
			r.stop(errEnough)
		}
	}
}
