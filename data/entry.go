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

	// What is in doubt, unless more text settles it.
	unsure     *Error   // of the goal of any board that has none of its own
	unusedGoal int      // the line of a leading goal that no board has followed
	count      field    // the number above the first board, if it can only be how many there are
	names      [2]label // of the first two boards, while the second is that of every second board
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
	name := cmp.Or(first.name.text, l.text)
	if first.name.role != roleNone || first.name.text == "" { // "Puzzle 9" is 9
		_, name, _ = strings.Cut(name, " ")
		name = strings.TrimLeftFunc(name, func(r rune) bool { return r < '0' || r > '9' })
	}
	if strings.Count(name, " ") > 2 && !first.keyed {
		name = ""
	}
	r.hold(&entry{facts: r.facts, board: b, frame: f, line: first.line, id: cmp.Or(b.id, name), awaits: l.role == roleStart})
	r.lastID, r.unusedGoal = 0, 0
	if b.id != "" {
		r.lastID = spell(b.id).value
	}
	r.facts.fields = r.facts.without(roleID) // these two hold for one board
	r.facts.fields = r.facts.without(roleLength)
	if first.name.text != "" && !first.keyed || b.length != "" || r.objects > 0 {
		first.name = label{} // an id, and no heading
	}
	if r.positions <= 2 {
		r.names[r.positions-1] = first.name
	}
	if (r.positions%2 == 0) != (first.name.name == r.names[1].name) && r.positions > 2 || r.names[0].name == r.names[1].name {
		r.names[1] = label{}
	}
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

func (r *reader) miscounted() bool {
	return r.count.line > 0 && r.count.text != strconv.Itoa(r.positions) && (!r.Pairs || r.count.text != strconv.Itoa(2*r.positions))
}

// takeTurns reports whether two names alternate, as those of starts and goals in another language would.
func (r *reader) takeTurns() bool {
	return r.names[1].name != "" && r.positions != 3 && r.Goal == "" && !r.Pairs && !r.last.ownGoal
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
