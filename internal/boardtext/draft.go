package boardtext

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// draft is a record whose fields are still arriving, in any order. It ends with
// its object or table row, or when a field comes a second time.
type draft struct {
	cells      []token
	ends       []int
	line       int // 0 until the board has come
	depth      int // of the object that it is
	id, name   string
	length     int
	unproven   bool // the length is not known to be optimal
	goal       goal
	hint       sizeHint
	positions  bool
	labelled   bool
	tilesOnly  bool // whatever the layout
	awaitsGoal bool
	parted     bool
	fault      error
}

// goal is a goal as the text gives it. Its size comes from the board.
type goal struct {
	name        string
	cells       []token
	ends        []int
	positions   bool
	line, depth int
}

func (d *draft) reset() { *d = draft{cells: d.cells[:0], ends: d.ends[:0], length: -1} }

// objectDepth returns the depth of the innermost object, or 0.
func (p *parser) objectDepth() int {
	depth := len(p.brackets)
	for depth > 0 && !p.brackets[depth-1].object {
		depth--
	}
	return depth
}

func (p *parser) setBoard(b *block) {
	p.endDraft()
	d := &p.draft
	d.cells, d.ends = append(d.cells, b.cells...), append(d.ends, b.ends...)
	d.line, d.depth, d.name, d.fault = b.line, p.objectDepth(), b.name, b.fault
	d.goal, d.hint, d.parted = p.goal, p.hint, b.parted
	d.positions, d.labelled = b.label.positions, b.label.role.isBoard()
	d.awaitsGoal = b.label.role == roleStart && d.goal.line == 0
	p.hint.binding = false
}

// setPair takes the left half of a block as the board and the right half as its goal.
func (p *parser) setPair(b *block) {
	var left, right []token
	for _, row := range splitRows(without(b.cells, empty, word), gapLine) {
		half := len(row) / 2
		row[half].gap = gapLine
		left, right = append(left, row[:half]...), append(right, row[half:]...)
	}
	b.cells, b.ends = left, nil
	p.setBoard(b)
	p.draft.goal, p.draft.awaitsGoal = goal{cells: right, line: b.line}, false
}

// setGoal gives the goal to the board before it, or else to all that follow.
func (p *parser) setGoal(g goal) {
	d := &p.draft
	g.depth = p.objectDepth()
	switch {
	case d.line > 0 && (d.goal.line == 0 || d.goal.depth < g.depth || g.cells != nil && d.goal.name != "" && d.goal.line == g.line):
		if d.goal, d.awaitsGoal = g, false; p.goalless > 0 && !d.labelled && p.table.columns == nil {
			d.fault = Errorf(Ambiguous, 0, "the goal on line %d follows several boards, and must come before them", g.line)
		}
	case d.line == 0 && p.goalless > 0 && g.depth == 0 && p.table.columns == nil:
		p.reject(g.line, Errorf(Ambiguous, 0, "this goal came after its board was answered, and must come first"))
	default:
		p.endDraft()
		p.goal = g
	}
}

// readGoalName takes a goal's name, and reports whether the row holds no tiles of a goal.
func (p *parser) readGoalName(row []token, c counts) bool {
	if c.numbers > 0 || c.words == 0 || hasDigit(row[0].text) {
		return false
	}
	name := row[slices.IndexFunc(row, func(t token) bool { return t.kind == word })].text
	if _, err := puzzle.Goal(name, puzzle.Size{Width: 2, Height: 2}); err == nil || c.words == 1 && p.beforeBracket(row) == "" {
		p.setGoal(goal{name: name, line: p.line})
		if p.label = (label{}); p.beforeBracket(row) == "(" {
			p.label = label{role: roleIgnored, depth: len(p.brackets)} // the same goal, spelt out
		}
	} else if p.beforeBracket(row) == "" && p.segmentAt == p.line {
		p.label = label{}
	}
	return true
}

// beforeBracket returns the opening bracket that follows a row on its line, if any.
func (p *parser) beforeBracket(row []token) string {
	next := sort.Search(len(p.tokens), func(i int) bool { return p.tokens[i].at > row[len(row)-1].at })
	for _, t := range p.tokens[next:] {
		if t.kind != empty {
			if t.kind == opening {
				return t.text
			}
			break
		}
	}
	return ""
}

func (p *parser) setHint(hint sizeHint) {
	p.hint, p.hintDepth = hint, p.objectDepth()
}

// setValue takes a labelled value that is neither board nor goal.
func (p *parser) setValue(r role, row []token) {
	d := &p.draft
	row = slices.DeleteFunc(row, func(t token) bool { return t.kind == empty })
	if len(row) == 0 {
		return
	}
	first, depth := row[0], p.objectDepth()
	// Outside an object or a table, a field belongs to the board just above only if that has a label too.
	ofLastBoard := d.line > 0 && (depth > 0 && d.depth == depth || d.line == p.line || d.labelled && !d.parted && depth == 0)
	if depth > d.depth && d.line > 0 && d.depth > 0 {
		return // of something inside the record
	}
	switch r {
	case roleID:
		if !ofLastBoard || d.id != "" {
			p.endDraft()
		}
		texts := make([]string, len(row))
		for i, t := range row {
			texts[i] = t.text
		}
		d.id, d.depth = strings.Join(texts, " "), depth
	case roleLength, roleOptimal:
		for _, t := range row {
			d.unproven = d.unproven || slices.Contains([]string{"false", "no", "not", "unproven"}, strings.ToLower(t.text))
		}
		if first.kind != number || r == roleOptimal && d.length >= 0 {
			d.unproven = d.unproven || first.text == "0"
			return
		}
		if d.length >= 0 {
			p.endDraft()
		}
		d.length = int(first.value)
	default:
		hint, ok := sizeOf(row)
		if !ok {
			return
		}
		old := p.hint
		if ofLastBoard = ofLastBoard && (depth > 0 || d.line == p.line); ofLastBoard {
			old = d.hint
		}
		switch r {
		case roleWidth:
			hint = sizeHint{hint.a, old.b, true, true}
		case roleHeight:
			hint = sizeHint{old.a, hint.a, true, true}
		case roleReshape:
			hint = sizeHint{hint.b, hint.a, true, true}
		}
		if ofLastBoard {
			d.hint = hint
		} else {
			p.setHint(hint)
		}
	}
}

// reject yields a record for a place that should hold a board.
func (p *parser) reject(line int, err error) {
	p.endDraft()
	p.draft.line, p.draft.fault = line, err
	p.endDraft()
	p.goalless = 0
}

// endDraft yields the draft if it has its board.
func (p *parser) endDraft() {
	d := &p.draft
	if d.line == 0 {
		return
	}
	p.count++
	record := Record{Line: d.line, Length: -1}
	found, err := reading{length: -1}, d.fault
	if err == nil {
		f := frame{p.options.Size, d.hint, p.options.Layout, d.id != "" || d.name != "", p.goals}
		if d.tilesOnly || d.depth > 0 {
			f.layout = TilesOnly
		}
		found, err = p.readBoard(d.cells, d.ends, f)
	}
	if err == nil && d.positions {
		found.board, err = puzzle.NewBoard(found.board.Size(), found.board.Positions())
	}
	if p.goalless++; d.goal.line > 0 {
		if p.goalless = 0; err == nil {
			record.Goal, record.GoalLabels, err = p.readGoal(d.goal, found.board.Size(), d.positions)
		}
	}
	if record.ID = cmp.Or(d.id, d.name, found.id); record.ID == "" {
		record.ID = strconv.Itoa(p.count)
	} else {
		record.ID = strings.Clone(record.ID) // so that it does not keep its line alive
	}
	if err != nil {
		record.Err = atLine(d.line, err)
	} else if record.Board, record.Labels = found.board, found.labels; !d.unproven {
		record.Length = max(d.length, found.length)
	}
	d.reset()
	p.stopped = p.stopped || !p.yield(record)
}

func (p *parser) readGoal(g goal, size puzzle.Size, positions bool) (goal puzzle.Board, labels []int, err error) {
	if g.name != "" {
		goal, err = puzzle.Goal(g.name, size)
		return goal, nil, err
	}
	found, err := p.readBoard(g.cells, g.ends, frame{size: size, layout: TilesOnly, goal: true})
	if err != nil {
		return goal, nil, fmt.Errorf("the goal on line %d: %w", g.line, err)
	}
	if positions && g.positions {
		found.board, err = puzzle.NewBoard(size, found.board.Positions())
	}
	return found.board, found.labels, err
}
