package data

import (
	"slices"

	"taquin/puzzle"
)

// row is a run of cells: one row of a grid, or a whole board.
type row struct {
	cells     []token
	line      int
	end       int32 // of its line, which shows whether there is room for a gap
	name      label // the key or the words before it
	keyed     bool  // a colon follows the name
	parted    bool  // an empty line or words stand above it
	tentative bool  // it may be words, and is a row only if it fits a grid
}

// gaps returns the least and the greatest gap between some cells.
func gaps(cells []token) (least, most gap) {
	least = gapArrow
	for i := 1; i < len(cells); i++ {
		least, most = min(least, cells[i].gap), max(most, cells[i].gap)
	}
	return least, most
}

// hasRows reports whether separators of two kinds make it a whole board.
func (w *row) hasRows() bool {
	if w.tentative && slices.ContainsFunc(w.cells, token.isWord) {
		return false
	}
	least, most := gaps(w.cells)
	return most > least && most >= gapPipe && most != gapArrow && len(w.cells) >= 4
}

// width leaves out empty cells, which may be padding.
func (w *row) width() int { return kindsOf(w.cells).filled() }

// isAsWideAs allows for empty cells, and for a word beside one of three or more numbers.
func (w *row) isAsWideAs(other *row) bool {
	numbers := kindsOf(w.cells)[number]
	return w.width() == other.width() || len(w.cells) == len(other.cells) || numbers > 2 && numbers == len(other.cells)
}

// tally is a set of tiles.
type tally [(maxCells + 256) / 64]uint64

// add notes the tiles among some cells, and returns how many it had already.
func (s *tally) add(cells []token) (repeats int) {
	for i := range cells {
		t := &cells[i]
		var bit int16 // of the blank
		switch {
		case t.kind == number && t.value < maxCells:
			bit = t.value
		case t.kind == letter:
			bit = maxCells + int16(t.text[0]|0x20)
		case t.kind != sign, t.isEmpty(), t.text == "*", t.text == "-1", t.text == "=": // these may come more than once
			continue
		}
		repeats += int(s[bit/64] >> (bit % 64) & 1)
		s[bit/64] |= 1 << (bit % 64)
	}
	return repeats
}

// gather returns the first rows of a queue that belong together. A board has each tile once, so they do while their tiles are new.
func (f frame) gather(queue []row) []row {
	var seen tally
	n, width := 0, 0
	for ; n < len(queue) && queue[n].cells != nil; n++ {
		next := &queue[n]
		if n > 0 && (queue[0].hasRows() || next.hasRows()) {
			break
		}
		repeats := seen.add(next.cells)
		if n > 0 && !f.joins(queue[:n], next, width, repeats) {
			break
		}
		width = max(width, next.width())
	}
	return queue[:n]
}

func (f frame) joins(rows []row, next *row, width, repeats int) bool {
	cells := next.width()
	nearlyAsWide := cells == width || max(cells-width, width-cells) == 1 && (min(cells, width) > 1 || len(next.cells) == len(rows[0].cells))
	switch {
	case next.cells[0].isWholeBoard():
		return false
	case f.alike:
		isWhole := width >= lineCells && width != f.size.Width || width*len(rows) == f.size.Cells() || len(rows) == maxCells
		return nearlyAsWide && !next.parted && !next.tentative && !isWhole
	case next.tentative:
		isRow := kindsOf(next.cells)[word] == 0 || slices.ContainsFunc(next.cells, token.hasDigits)
		return repeats == 0 && isRow && (cells == width || next.isAsWideAs(&rows[0]) || nearlyAsWide && next.cells[0].kind == letter)
	case nearlyAsWide:
		return 2*repeats <= cells
	}
	return repeats == 0 && min(cells, width) > 1
}

// grid returns the cells of some rows, without the columns at either side that are empty in all.
func grid(rows []row) (cells []token, width int, err *Error) {
	from, to, blanks := maxTokens, 0, 0
	for _, w := range rows {
		for i := range w.cells {
			if w.cells[i].text != "" {
				from, to = min(from, i), max(to, i+1)
			}
		}
		blanks += countBlanks(w.cells)
	}
	from, cells = min(from, to), make([]token, 0, len(rows)*to)
	full := slices.MaxFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells
	for i, w := range rows {
		if blanks == 0 && len(w.cells) == len(full)-1 && len(full) <= puzzle.MaxSide {
			w.cells = w.withGap(full)
		}
		if len(w.cells) < to {
			return nil, 0, unequal(i+1, max(0, len(w.cells)-from), to-from)
		}
		cells = append(cells, w.cells[from:to]...)
	}
	return cells, to - from, nil
}

// withGap puts an empty cell into a row that is one short of a full one, if their columns show where.
func (w row) withGap(full []token) []token {
	starts := func(a, b token) bool { return a.at == b.at }
	ends := func(a, b token) bool { return int(a.at)+len(a.text) == int(b.at)+len(b.text) }
	for missing := range full {
		others := slices.Delete(slices.Clone(full), missing, missing+1)
		if w.end > full[missing].at && (slices.EqualFunc(w.cells, others, starts) || slices.EqualFunc(w.cells, others, ends)) {
			return slices.Insert(slices.Clone(w.cells), missing, token{kind: sign})
		}
	}
	return w.cells
}

// halves cuts a row at its arrow, or else in the middle. An odd cell is the gap between two frames, or else the side or an id.
func (w row) halves() (left, right row) {
	left, right = w, w
	middle, odd := len(w.cells)/2, len(w.cells)%2
	arrow := slices.IndexFunc(w.cells[1:], func(t token) bool { return t.gap == gapArrow }) + 1
	switch {
	case arrow > 0:
		left.cells, right.cells = w.cells[:arrow], w.cells[arrow:]
	case w.cells[middle].isEmpty() && odd == 1:
		left.cells, right.cells = w.cells[:middle], w.cells[middle+1:]
	default:
		left.cells, right.cells = w.cells[odd:middle+odd], w.cells[middle+odd:]
		if odd == 1 && int(w.cells[0].value) != squareSide(middle) {
			left.name = label{text: w.cells[0].text}
		}
	}
	return left, right
}

func (w row) hasArrow() bool {
	_, most := gaps(w.cells)
	return most == gapArrow
}
