package data

import (
	"cmp"
	"slices"
	"strings"

	"taquin/puzzle"
)

// queue holds rows until those after them show where their board ends.
type queue struct {
	rows   []row
	parted bool // an empty line has come since the last

	label   label // is for the next block
	above   label // the words just above the next block
	heading row   // the numbers above the next block
}

// lookAhead is the rows of a board, of the next one, and what stands between.
const lookAhead = 2*puzzle.MaxSide + 4

func (r *reader) push(w row) {
	if w.name.text == "" && r.above.line > 0 {
		w.name = label{name: r.above.name, line: r.above.line}
	}
	r.rows, r.parted, r.above = append(r.rows, w), false, label{}
	if len(r.rows) == 2*lookAhead {
		all := r.rows
		for len(r.rows) > lookAhead {
			r.take()
		}
		r.rows = append(all[:0], r.rows...)
	}
}

// flush reads all rows, where the text shows that no board goes on.
func (r *reader) flush() {
	all := r.rows
	for len(r.rows) > 0 {
		r.take()
	}
	r.rows = all[:0]
}

// frame says how to read the next block.
func (r *reader) frame() frame {
	f := frame{size: r.sizeIn(&r.facts), layout: r.Layout, nextID: r.lastID + 1, alike: r.alikeIn(&r.facts)}
	if r.expectsGoal() {
		f.goal, f.layout = true, TilesOnly
	}
	f.mayTurn = r.Size.Cells() == 0 && r.facts.get(roleWidth).line == 0
	if r.label.positions && len(r.heading.cells) == 2 {
		f.size = puzzle.Size{Width: int(r.heading.cells[0].value), Height: int(r.heading.cells[1].value)}
	}
	return f
}

// take reads the first rows: a board, two side by side, or something that stands above one.
func (r *reader) take() {
	f := r.frame()
	b := f.block(r.rows)
	used := len(b.rows)
	if b.err == nil && (b.cells() >= minRun || !b.rows[0].tentative || b.rows[0].hasRows()) {
		r.addBlock(b)
	} else {
		used = r.takeOther(f, b)
	}
	r.rows = r.rows[used:]
}

// takeOther accounts for rows that make no board, and returns how many it has used.
func (r *reader) takeOther(f frame, b *block) int {
	if used := r.takePair(f); used > 0 {
		return used
	}
	first := r.rows[0]
	text, numbers := textOf(first.cells), kindsOf(first.cells)[number]
	var below *block
	if len(b.rows) > 1 {
		below = f.block(r.rows[1:])
	}
	standsAlone := below == nil || below.err == nil || r.rows[1].width() > first.width() || first.width() == 1 && b.cells() < 4
	isScrap := !r.onlyGoals && !b.rows[0].hasRows() && !b.err.asksFor("size")
	isWords := first.tentative && (numbers == 0 || !first.fits(below))
	isCode := first.keyed && numbers == 0 && b.cells() < lineCells && text != strings.ToUpper(text) // as in "commit: 12ab34"
	switch {
	case isSize(text) && !first.keyed:
		r.facts.set(roleSize, text, first.line)
	case first.keyed && first.name.isOutcome() && numbers == 1 && len(first.cells) == 1: // an answer
	case isWords, isCode:
		r.passWords(first)
	case standsAlone && numbers == first.width() && numbers <= 2 && !first.keyed && len(r.heading.cells) < 4:
		r.heading.cells, r.heading.line = append(r.heading.cells, trimmed(first.cells)...), cmp.Or(r.heading.line, first.line)
	case isScrap && standsAlone && b.rows[0].width() < lineCells && !first.tentative && r.label.role == roleNone:
		r.refuse(noRole(first.line, strings.TrimSpace(first.name.text+" "+text)))
	case isScrap && b.cells() < lineCells && b.err != nil: // it may be the rest of the board before
		r.refuse(b.err)
	default:
		used := len(b.rows)
		r.addBlock(b)
		return used
	}
	return 1
}

func isSize(text string) bool {
	if text == "" || text[0] > '9' {
		return false
	}
	_, err := puzzle.ParseSize(text)
	return err == nil
}

// passWords takes a line that says nothing of the question. If it is short, it names the board below.
func (r *reader) passWords(w row) {
	if r.label.role == roleGoal && r.label.line < w.line {
		r.dropLabel()
	}
	name := labelOf(textOf(w.cells), w.line)
	switch {
	case w.keyed, len(w.cells) > 4, w.cells[0].text == "#":
	case len(r.rows) == 1:
		r.above = name
	case r.rows[1].name.text == "":
		r.rows[1].name = label{name: name.name, line: name.line}
	}
}

// fits reports whether a tentative row is rather a mistyped row of the grid below it.
func (w row) fits(below *block) bool {
	if below == nil || below.rows[0].parted || !w.isAsWideAs(&below.rows[0]) {
		return false
	}
	var seen tally
	for _, other := range below.rows {
		seen.add(other.cells)
	}
	isTooLarge := func(t token) bool { return t.kind == number && int(t.value) > below.cells()+len(w.cells) }
	return seen.add(w.cells) == 0 && !slices.ContainsFunc(w.cells, isTooLarge)
}

// takePair reads a start and its goal that stand side by side, and returns how many rows they have.
func (r *reader) takePair(f frame) int {
	var left, right []row
	for _, w := range r.rows[:min(len(r.rows), puzzle.MaxSide)] {
		if len(w.cells) < 2 || left != nil && w.parted {
			break
		}
		start, goal := w.halves()
		left, right = append(left, start), append(right, goal)
	}
	if left == nil || f.goal {
		return 0
	}
	start := f.block(left)
	used := len(start.rows)
	f.goal, f.layout = true, TilesOnly
	goal, hasArrow := f.block(right[:used]), slices.ContainsFunc(r.rows[:used], row.hasArrow)
	switch {
	case slices.ContainsFunc(right[:used], row.hasArrow):
		r.refuse(errorAt(left[0].line, "arrows lead through several boards, and a board has one goal: keep the first and the last"))
	case !hasArrow && (start.err != nil || goal.err != nil || len(goal.rows) != used), left[0].tentative && start.err != nil:
		return 0
	case hasArrow, r.Pairs, r.label.pair:
		r.label = label{role: roleStart}
		r.addBlock(start)
		r.addGoal(statedGoal{block: goal, line: right[0].line}, true)
	default:
		r.refuse(errorAt(left[0].line, "two boards stand side by side, and the second may be the goal").give("pairs", ""))
	}
	return used
}

// takeSettled reads the blocks that more input is unlikely to change, and reports whether that is all of them.
func (r *reader) takeSettled() bool {
	for len(r.rows) > 0 {
		f := r.frame()
		b := f.block(r.rows)
		first, cells := b.rows[0], b.cells()
		// Numbers beyond those of a square may be the tiles of a larger grid.
		beyond := 0
		for _, w := range b.rows {
			for _, t := range w.cells {
				if t.kind == number && int(t.value) > cells {
					beyond++
				}
			}
		}
		isLine := len(b.rows) == 1 && (first.tentative || first.hasRows() || cells >= lineCells && cells != f.size.Width && beyond <= 4)
		isSquare := f.size.Cells() == 0 && cells >= lineCells-1 && len(b.rows) >= first.width() && first.width() > 2 && beyond == 0
		isEnded := r.parted && (b.err == nil || len(b.rows) > 1 && !b.rows[1].parted)
		if len(b.rows) == len(r.rows) && !isLine && !isSquare && !isEnded && (b.err != nil || b.size != f.size) {
			return false
		}
		r.take()
	}
	return true
}
