package data

import (
	"cmp"
	"math"
	"slices"

	"taquin/puzzle"
)

// lineCells is the least number of cells on a line that is more likely a board than a row.
const lineCells = 9

// frame is what is known of a board before its cells are read.
type frame struct {
	size      puzzle.Size // zero: the cells must show it
	layout    Layout
	nextID    int16 // follows the id of the board before
	mayTurn   bool  // the size is the text's own, and may be rows x columns if the rows show that
	alike     bool
	goal      bool // * leaves a cell open, and so does -1 unless the tiles count from 0
	fromZero  bool
	positions bool // the cells give each tile's place
}

// block is some rows, and the board that they make in a frame or the reason why they make none.
type block struct {
	rows  []row
	line  int
	frame frame

	size       puzzle.Size
	labels     []int // as they are written: tiles, 0, open cells and walls
	hasRows    bool  // the text shows them, rightly or not
	fromZero   bool
	id, length string
	err        *Error

	name  string       // of a goal that has no rows
	named puzzle.Board // at the size last asked for
}

// under reads the rows again if more is known of them.
func (b *block) under(f frame) *block {
	if b.frame == f || b.rows == nil {
		return b
	}
	return f.read(b.rows)
}

// read makes a board of all the rows.
func (f frame) read(rows []row) (b *block) {
	if len(rows) == 1 {
		b = f.readLine(rows[0])
	} else {
		b = f.fill(grid(rows))
	}
	b.rows, b.line, b.frame = rows, rows[0].line, f
	if b.err != nil {
		b.err.Line = b.line
	} else if f.positions {
		for tile, cell := range slices.Clone(b.labels) {
			b.labels[max(cell, 0)%len(b.labels)] = tile
		}
	}
	return b
}

// readLine takes the one layout that gives a board. One that needs a size is a rival, unless the ids count up.
func (f frame) readLine(w row) *block {
	cells := trimmed(w.cells)
	if len(cells) > 5 && cells[0].value > 1 && int(cells[0].value)*int(cells[1].value) == len(cells)-2 && (cells[3].gap == gapNone || cells[0].value == cells[1].value) {
		sized := f.fill(cells[2:], int(cells[0].value), nil) // columns and rows lead the cells
		if sized.err == nil || cells[1].gap > gapNone && cells[3].gap == gapNone {
			return sized
		}
	}
	tried := []Layout{f.layout}
	if f.layout == AutoLayout {
		tried = []Layout{TilesOnly, IDTiles, TilesLength, IDTilesLength}
	} else if f.layout.hasID() && w.name != nil {
		tried = []Layout{f.layout - 1, f.layout} // the name may be the id
	}
	var found, unsized, faulty *block
	for _, layout := range tried {
		try := f.inLayout(cells, layout)
		switch {
		case try == nil:
		case layout == TilesOnly && (try.err == nil || try.hasRows): // equal rows leave no cell over
			return try
		case try.err == nil && found != nil:
			return &block{err: errorAt(0, "an id before the tiles fits as well as a length after them").give("layout id,tiles", "layout tiles,length")}
		case try.err == nil:
			found = try
		case try.err.asksFor("size"):
			unsized = cmp.Or(unsized, try)
		case faulty == nil || faulty.size.Cells() == 0 && try.size.Cells() > 0:
			faulty = try
		}
	}
	switch {
	case found == nil:
		return &block{err: cmp.Or(unsized, faulty, &block{err: errorAt(0, "%.40q does not have the layout %v", cells, f.layout)}).err}
	case f.alike, unsized == nil || len(unsized.labels) < len(found.labels), found.id != "" && cells[0].value == f.nextID:
		return found
	}
	return &block{err: errorAt(0, "the line holds %d tiles, or %d with an id or a length", len(unsized.labels), len(found.labels)).give("size", "layout")}
}

// inLayout returns nil if the line has no such id or length. The blank is neither, and nor is a part of a row or of a word.
func (f frame) inLayout(line tokens, layout Layout) *block {
	if layout == TilesOnly {
		return f.fill(f.rowsOf(line))
	} else if len(line) < 5 {
		return nil
	}
	isApart := func(t token) bool { return t.gap != gapNone && t.gap != gapSlash && t.gap != gapLine }
	cells, id, length, fits := line, "", "", true
	if layout.hasLength() {
		last := line[len(line)-1]
		cells, length, fits = cells[:len(cells)-1], last.text, last.kind == number && isApart(last)
	}
	if layout.hasID() {
		cells, id, fits = cells[1:], line[0].text, fits && !line[0].is(sign|empty) && isApart(line[1])
	}
	takesBlank := f.layout == AutoLayout && (id == "0" || length == "0") && !slices.ContainsFunc(cells, token.mayBeBlank)
	if !fits || takesBlank || !hasShape(len(cells)) {
		return nil
	}
	b := f.fill(f.rowsOf(cells))
	b.id, b.length = id, length
	return b
}

// trimmed drops the empty cells at the ends of a line, unless one of them must be the blank.
func trimmed(cells tokens) tokens {
	from, to := cells.span(^empty)
	switch {
	case slices.ContainsFunc(cells[from:to], token.mayBeBlank), squareSide(to-from) > 0:
		return cells[from:to]
	case from > 0:
		return cells[from-1 : to]
	}
	return cells[:min(to+1, len(cells))]
}

// rowsOf finds the rows of a line at its greatest gaps. The width is 0 if there are none.
func (f frame) rowsOf(line tokens) (_ tokens, width int, err *Error) {
	least, most := line.gaps()
	start := 0
	for i := 1; i <= len(line) && most > least; i++ {
		if i < len(line) && line[i].gap != most {
			continue
		}
		if start > 0 && i-start != width && most > gapComma && most != gapLine {
			return nil, 0, unequal(start/width+1, i-start, width)
		} else if start > 0 && i-start != width { // a list that is wrapped, or loosely typed
			return line, 0, nil
		}
		width, start = i-start, i
	}
	switch {
	case most == gapArrow:
		return nil, 0, errorAt(0, "an arrow stands among the cells")
	case most == gapLine && f.size.Cells() > 0:
		return line, 0, nil
	case most == gapLine && width > 0 && squareSide(len(line)) > 0 && width != squareSide(len(line)):
		return nil, 0, errorAt(0, "the lines of this list may be rows, or it may be a square that is wrapped").give("size")
	}
	return line, width, nil
}

func unequal(row, cells, width int) *Error {
	return errorAt(0, "row %d has %d cells, where another has %d", row, cells, width)
}

// fill takes the cells as a board of some width. A line or a column has the stated size, or else a square one.
func (f frame) fill(cells tokens, width int, err *Error) *block {
	side, stated := squareSide(len(cells)), f.size.Cells()
	b := &block{frame: f, size: cmp.Or(f.size, puzzle.Size{Width: side, Height: side}), hasRows: width > 1 || err.asksFor("size")}
	if width > 1 {
		b.size = puzzle.Size{Width: width, Height: len(cells) / width}
	}
	switch {
	case err != nil:
	case stated > 0 && len(cells) != stated:
		err = errorAt(0, "a %v board has %d cells, but this has %d", f.size, stated, len(cells))
	case stated > 0 && b.size != f.size && !(f.mayTurn && b.size.Width == f.size.Height):
		err = errorAt(0, "the rows make a %v board, but the size is %v", b.size, f.size)
	case b.size.Cells() > 0 && b.size.Validate() != nil:
		err = &Error{Err: b.size.Validate()}
	}
	if err != nil {
		return &block{err: err, hasRows: b.hasRows}
	}
	b.err = b.tiles(cells, stated > 0 && b.size == f.size || b.size.Width == side && side > 2)
	if b.err == nil && b.size.Cells() == 0 {
		b.err = errorAt(0, "%d cells in a line do not show the board's shape", len(cells))
		if hasShape(len(cells)) {
			b.err.give("size")
		}
	}
	return b
}

// squareSide returns 0 if n is no square.
func squareSide(n int) int {
	side := int(math.Sqrt(float64(n)))
	if side*side != n {
		return 0
	}
	return side
}

func hasShape(cells int) bool {
	for width := 2; width*width <= cells; width++ {
		if cells%width == 0 {
			return true
		}
	}
	return false
}
