package data

import (
	"slices"

	"taquin/puzzle"
)

// row is a run of cells: one row of a grid, or a whole board.
type row struct {
	cells     tokens
	name      *label // the key or the words before it, if any
	line      int
	width     int   // in cells that are not empty
	end       int32 // of its line, which shows whether there is room for a gap
	keyed     bool  // a colon follows the name
	parted    bool  // an empty line or a sentence stands above it
	tentative bool  // it may be words, and is a row only if it fits a grid
	argument  bool  // it follows a comma in a call, as in solve(a, b)
	measured  bool  // a length after its brackets has been added
	whole     bool  // it is a board by itself: packed, or with separators of two kinds
}

// with returns the row with other cells.
func (w row) with(cells tokens) row {
	least, most := cells.gaps()
	w.cells, w.width = cells, cells.width()
	w.whole = most > least && most >= gapPipe && most != gapArrow && len(cells) >= 4 && (!w.tentative || cells.count(word) == 0)
	return w
}

// isAsWideAs allows for empty cells, and for a word beside one of three or more numbers.
func (w *row) isAsWideAs(other *row) bool {
	numbers := w.cells.count(number)
	return w.width == other.width || len(w.cells) == len(other.cells) || numbers > 2 && numbers == len(other.cells)
}

func cellsIn(rows []row) (n int) {
	for i := range rows {
		n += rows[i].width
	}
	return n
}

// block reads the first rows of a queue: as they are written, or else with a cell for each character.
func (f frame) block(queue []row) *block {
	written := f.first(queue)
	if written.err == nil || len(queue[0].cells) >= lineCells {
		return written
	}
	var rows []row
	for _, w := range queue[:min(len(queue), 18)] {
		cells := w.cells.unpacked()
		if cells == nil || rows != nil && w.cells[0].isWholeBoard() {
			break
		}
		rows = append(rows, w.with(cells))
	}
	if rows == nil {
		return written
	}
	unpacked := f.first(rows)
	cells := cellsIn(unpacked.rows)
	if cells <= cellsIn(queue[:len(unpacked.rows)]) || unpacked.err != nil && cells <= max(cellsIn(written.rows)+1, 2*len(written.rows)) {
		return written
	}
	return unpacked
}

// first reads the first board of a queue. An empty line ends it if another follows, and a word if that does not fit.
func (f frame) first(queue []row) *block {
	rows := f.gather(queue)
	whole := f.read(rows)
	for i := 2; i < len(rows); i++ {
		isWord := whole.err != nil && !rows[0].tentative && rows[i].cells.count(digits) == 0
		after := frame{size: f.size, alike: f.alike}
		if (rows[i].parted || isWord) && f.read(rows[:i]).err == nil && (isWord || after.read(after.gather(queue[i:])).err == nil) {
			return f.read(rows[:i])
		}
	}
	return whole
}

// gather returns the first rows of a queue that belong together. A board has each tile once, so they do while their tiles are new.
func (f frame) gather(queue []row) []row {
	var seen tally
	seen.add(queue[0].cells)
	n, width := 1, queue[0].width
	for n < len(queue) && f.joins(queue[:n], &queue[n], width, seen.add(queue[n].cells)) {
		n, width = n+1, max(width, queue[n].width)
	}
	return queue[:n]
}

func (f frame) joins(rows []row, next *row, width, repeats int) bool {
	cells := next.width
	nearlyAsWide := cells == width || max(cells-width, width-cells) == 1 && (min(cells, width) > 1 || len(next.cells) == len(rows[0].cells))
	switch {
	case rows[0].whole, next.whole:
		return false
	case f.alike:
		isWhole := width >= lineCells && width != f.size.Width || width*len(rows) == f.size.Cells() || len(rows) == maxCells
		return nearlyAsWide && !next.parted && !next.tentative && !isWhole
	case next.tentative:
		isRow := next.cells.count(word) == 0 || next.cells.count(digits) > 0
		return repeats == 0 && isRow && (cells == width || next.isAsWideAs(&rows[0]) || nearlyAsWide && next.cells[0].kind == letter)
	case nearlyAsWide:
		return 2*repeats <= cells
	}
	return repeats == 0 && min(cells, width) > 1
}

// tally is a set of tiles.
type tally [(maxCells + 256) / 64]uint64

// add notes the tiles among some cells, and returns how many it had already.
func (s *tally) add(cells tokens) (repeats int) {
	for _, t := range cells {
		var bit int16 // of the blank
		switch {
		case t.kind == number && t.value < maxCells:
			bit = t.value
		case t.kind == letter:
			bit = maxCells + int16(t.text[0]|0x20)
		case t.kind != sign, t.text == "*", t.text == "-1", t.text == "=": // these may come more than once
			continue
		}
		repeats += int(s[bit/64] >> (bit % 64) & 1)
		s[bit/64] |= 1 << (bit % 64)
	}
	return repeats
}

// grid returns the cells of some rows, without the columns at either side that are empty in all.
func grid(rows []row) (cells tokens, width int, err *Error) {
	from, to, hasBlank := maxTokens, 0, false
	for _, w := range rows {
		first, end := w.cells.span(^empty)
		from, to, hasBlank = min(from, first), max(to, end), hasBlank || slices.ContainsFunc(w.cells, token.mayBeBlank)
	}
	cells = make(tokens, 0, len(rows)*to)
	for i, w := range rows {
		if !hasBlank && len(w.cells) < to {
			w.cells = w.withGap(rows[(i+1)%len(rows)].cells)
		}
		if len(w.cells) < to {
			return nil, 0, unequal(i+1, max(0, len(w.cells)-from), to-from)
		}
		cells = append(cells, w.cells[from:to]...)
	}
	return cells, to - from, nil
}

// withGap puts an empty cell into a row that is one short of a full one, if their columns show where.
func (w row) withGap(full tokens) tokens {
	starts := func(a, b token) bool { return a.at == b.at }
	ends := func(a, b token) bool { return int(a.at)+len(a.text) == int(b.at)+len(b.text) }
	for missing := range min(len(full), puzzle.MaxSide) {
		others := slices.Delete(slices.Clone(full), missing, missing+1)
		if w.end > full[missing].at && (slices.EqualFunc(w.cells, others, starts) || slices.EqualFunc(w.cells, others, ends)) {
			return slices.Insert(slices.Clone(w.cells), missing, token{kind: empty})
		}
	}
	return w.cells
}

// halves cuts a row at its arrow, or else in the middle. An odd cell is the gap between two frames, or else the side or an id.
func (w row) halves() (left, right row) {
	middle, odd := len(w.cells)/2, len(w.cells)%2
	arrow := 1 + slices.IndexFunc(w.cells[1:], func(t token) bool { return t.gap == gapArrow })
	switch {
	case arrow > 0:
		return w.with(w.cells[:arrow]), w.with(w.cells[arrow:])
	case odd == 1 && w.cells[middle].kind == empty:
		return w.with(w.cells[:middle]), w.with(w.cells[middle+1:])
	case odd == 1 && int(w.cells[0].value) != squareSide(middle):
		w.name = &label{text: w.cells[0].text}
	}
	return w.with(w.cells[odd : middle+odd]), w.with(w.cells[middle+odd:])
}

func (w row) hasArrow() bool {
	_, most := w.cells.gaps()
	return most == gapArrow
}
