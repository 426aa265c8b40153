package data

import (
	"cmp"
	"slices"
	"strings"

	"taquin/puzzle"
)

// queue holds rows until those after them show where their board ends.
type queue struct {
	rows      []row
	parted    bool   // an empty line has come since the last
	label     label  // the words above the next block
	heading   tokens // the numbers above it
	headingAt int
}

// lookAhead is the rows of a board, of the next one, and what stands between.
const lookAhead = 2*puzzle.MaxSide + 4

func (r *reader) push(w row) {
	r.rows, r.parted = append(r.rows, w), false
	if len(r.rows) > lookAhead {
		r.take()
	}
}

// flush reads all rows, where the text shows that no board goes on.
func (r *reader) flush() {
	for len(r.rows) > 0 {
		r.take()
	}
}

// frame says how to read the next block.
func (r *reader) frame() frame {
	f := frame{size: r.facts.size(r.Size), layout: r.Layout, nextID: 1, alike: r.facts.isAlike(r.Alike), positions: r.label.positions}
	f.mayTurn = r.Size.Cells() == 0 && r.facts.get(roleWidth).line == 0
	if r.isGoal || r.label.role == roleGoal || r.label.role != roleStart && r.lacksPartner() {
		f.goal, f.layout = true, TilesOnly
	}
	if r.last != nil {
		f.nextID += spell(r.last.board.id).value
		f.positions = f.positions || f.goal && r.last.board.frame.positions
	}
	if r.label.positions && len(r.heading) == 2 {
		f.size = puzzle.Size{Width: int(r.heading[0].value), Height: int(r.heading[1].value)}
	}
	return f
}

// take reads the first rows: a board, two side by side, or something that stands above one.
func (r *reader) take() {
	f := r.frame()
	b := f.block(r.rows)
	used := len(b.rows)
	if b.err == nil && (len(b.labels) >= minRun || !b.rows[0].tentative || b.rows[0].whole) {
		r.addBlock(b)
	} else {
		used = r.takePair(f)
	}
	if used == 0 {
		used = r.takeOther(f, b)
	}
	r.rows = r.rows[used:]
}

// takeOther accounts for rows that make no board, and returns how many it has used.
func (r *reader) takeOther(f frame, b *block) int {
	first, cells := r.rows[0], cellsIn(b.rows)
	text, numbers, width := first.cells.String(), first.cells.count(number), first.width
	var below *block
	if len(b.rows) > 1 {
		below = f.block(r.rows[1:])
	}
	standsAlone := below == nil || below.err == nil || r.rows[1].width > width || width == 1 && cells < 4
	isScrap := !r.isGoal && !b.rows[0].whole && !b.err.asksFor("size")
	isWords := first.tentative && (numbers == 0 || !first.fits(below))
	isCode := first.keyed && numbers == 0 && cells < lineCells && text != strings.ToUpper(text) // as in "commit: 12ab34"
	switch {
	case isSize(text) && !first.keyed:
		r.facts.set(roleSize, text, first.line)
	case first.keyed && first.name.isOutcome() && numbers == 1 && width == 1: // an answer
	case isWords, isCode:
		r.passWords(first)
	case standsAlone && numbers == width && numbers <= 2 && !first.keyed && len(r.heading) < 4:
		r.heading, r.headingAt = append(r.heading, trimmed(first.cells)...), cmp.Or(r.headingAt, first.line)
	case isScrap && standsAlone && b.rows[0].width < lineCells && !first.tentative && r.label.role == roleNone:
		r.refuse(noRole(first.line, strings.TrimSpace(cmp.Or(first.name, &label{}).text+" "+text)))
	case isScrap && cells < lineCells && b.err != nil: // it may be the rest of the board before
		r.refuse(b.err)
	default:
		r.addBlock(b)
		return len(b.rows)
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
	if r.label.role == roleGoal {
		r.dropLabel()
	}
	if !w.keyed && len(w.cells) <= 4 && w.cells[0].text != "#" {
		r.takeName(labelOf(w.cells.String(), w.line))
	}
}

// takeName notes the words above a board that are no label.
func (r *reader) takeName(l label) {
	r.label.name, r.label.line = l.name, cmp.Or(l.line, r.label.line)
	if r.label.role == roleNone {
		r.label.text = l.text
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
	isTooLarge := func(t token) bool { return t.kind == number && int(t.value) > cellsIn(below.rows)+len(w.cells) }
	return seen.add(w.cells) == 0 && !slices.ContainsFunc(w.cells, isTooLarge)
}

// takePair reads a start and its goal that stand side by side, and returns how many rows they have.
func (r *reader) takePair(f frame) int {
	var left, right []row
	for _, w := range r.rows[:min(len(r.rows), puzzle.MaxSide)] {
		if len(w.cells) < 2 || left != nil && w.parted || w.cells[(len(w.cells)+1)/2].gap == gapNone && !w.hasArrow() {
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
		r.refuse(errorAt(start.line, "arrows lead through several boards, and a board has one goal: keep the first and the last"))
	case !hasArrow && (start.err != nil || goal.err != nil || len(goal.rows) != used), left[0].tentative && start.err != nil:
		return 0
	case hasArrow, r.Pairs, r.label.pair:
		r.label = label{role: roleStart}
		r.addBlock(start)
		r.addGoal(goal, true)
	default:
		r.refuse(errorAt(start.line, "two boards stand side by side, and the second may be the goal").give("pairs"))
	}
	return used
}

// takeSettled reads the blocks that more input is unlikely to change, and reports whether that is all of them.
func (r *reader) takeSettled() bool {
	for len(r.rows) > 0 {
		f := r.frame()
		b := f.block(r.rows)
		first, width := b.rows[0], b.rows[0].width
		// A long first row of a grid has many numbers that no board on one line could have.
		beyond := slices.DeleteFunc(slices.Clone(first.cells), func(t token) bool { return t.kind != number || int(t.value) <= width })
		isLine := len(b.rows) == 1 && (first.tentative || first.whole || width >= lineCells && width != f.size.Width && len(beyond) <= 4)
		isFull := b.err == nil && (b.size == f.size || f.size.Cells() == 0 && b.size.Width > 2 && b.size.Height >= b.size.Width)
		isEnded := r.parted && (b.err == nil || len(b.rows) > 1 && !b.rows[1].parted)
		if len(b.rows) == len(r.rows) && !isLine && !isFull && !isEnded {
			return false
		}
		r.take()
	}
	return true
}
