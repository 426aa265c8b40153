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
	size     puzzle.Size // zero: the cells must show it
	layout   Layout
	nextID   int16 // follows the id of the board before
	mayTurn  bool  // the size is the text's own, and may be rows x columns if the rows show that
	alike    bool
	goal     bool // * leaves a cell open, and so does -1 unless the tiles count from 0
	fromZero bool
}

// block is some rows, and the board that they make or the reason why they make none.
type block struct {
	rows       []row
	size       puzzle.Size
	labels     []int // as they are written: tiles, 0, open cells and walls
	fromZero   bool
	id, length string
	err        *Error
}

func (b *block) cells() (n int) {
	for i := range b.rows {
		n += b.rows[i].width()
	}
	return n
}

// block reads the first rows of a queue: as they are written, or else with a cell for each character.
func (f frame) block(queue []row) *block {
	first := queue[0]
	if len(first.cells) < minRun && slices.ContainsFunc(first.cells, token.isWholeBoard) {
		first.cells = unpack(first.cells)
		if first.cells != nil {
			return f.read([]row{first})
		}
	}
	written := f.blockOf(queue)
	if written.err == nil || len(queue[0].cells) >= lineCells || unpack(queue[0].cells) == nil {
		return written
	}
	var rows []row
	for _, w := range queue {
		w.cells = unpack(w.cells)
		rows = append(rows, w)
		if len(rows) > 16 || len(f.gather(rows)) < len(rows) && !slices.ContainsFunc(rows[1:len(rows)-1], func(w row) bool { return w.parted }) {
			break
		}
	}
	unpacked := f.blockOf(rows)
	isPacked := unpacked.cells() > (&block{rows: queue[:len(unpacked.rows)]}).cells()
	if !isPacked || unpacked.err != nil && unpacked.cells() <= max(written.cells()+1, 2*len(written.rows)) {
		return written
	}
	return unpacked
}

func (f frame) blockOf(queue []row) *block {
	rows := f.gather(queue)
	whole := f.read(rows)
	for i := 2; i < len(rows); i++ {
		// An empty line ends a board if another follows, and a word ends one of numbers if it does not fit.
		isWord := whole.err != nil && !rows[0].tentative && !slices.ContainsFunc(rows[i].cells, token.hasDigits)
		after := frame{size: f.size, alike: f.alike}
		if (rows[i].parted || isWord) && f.read(rows[:i]).err == nil && (isWord || after.read(after.gather(queue[i:])).err == nil) {
			return f.read(rows[:i])
		}
	}
	return whole
}

// read makes a board of all the rows.
func (f frame) read(rows []row) *block {
	var b block
	if len(rows) == 1 {
		b = f.readLine(rows[0])
	} else {
		b = f.readGrid(rows)
	}
	b.rows = rows
	if b.err != nil {
		b.err.Line = rows[0].line
	}
	return &b
}

func unequal(row, cells, width int) *Error {
	return errorAt(0, "row %d has %d cells, where another has %d", row, cells, width)
}

func (f frame) readGrid(rows []row) block {
	cells, width, err := grid(rows)
	if err != nil {
		return block{err: err}
	}
	if width == 1 { // a column
		width = 0
	}
	return f.fill(cells, width)
}

// readLine takes the one layout that gives a board. One that needs a size is a rival, unless the ids count up.
func (f frame) readLine(w row) block {
	cells := trimmed(w.cells)
	if len(cells) > 5 && int(cells[0].value)*int(cells[1].value) == len(cells)-2 && (cells[3].gap == gapNone || cells[0].value == cells[1].value) {
		sized := f.fill(cells[2:], int(cells[0].value)) // columns and rows lead the cells
		if sized.err == nil || cells[1].gap > gapNone && cells[3].gap == gapNone {
			return sized
		}
	}
	layouts := []Layout{TilesOnly, IDTiles, TilesLength, IDTilesLength}
	width, err := f.widthOf(cells)
	if f.layout == AutoLayout && (width > 0 || err.asksFor("size")) { // equal rows leave no cell over
		layouts = layouts[:1]
	} else if f.layout.hasID() && w.name.text != "" {
		layouts = []Layout{f.layout, f.layout - 1} // the name may be the id
	} else if f.layout != AutoLayout {
		layouts = []Layout{f.layout}
	}
	var found, unsized, faulty block
	for _, layout := range layouts {
		try, fits := f.inLayout(cells, layout)
		switch {
		case !fits:
		case try.err == nil && found.labels != nil:
			return block{err: errorAt(0, "an id before the tiles fits as well as a length after them").give("layout", "id,tiles").give("layout", "tiles,length")}
		case try.err == nil && layout == TilesOnly:
			return try
		case try.err == nil:
			found = try
		case try.err.asksFor("size") && unsized.err == nil:
			unsized = try
		case faulty.err == nil || faulty.size.Cells() == 0 && try.size.Cells() > 0:
			faulty = try
		}
	}
	switch {
	case found.labels == nil:
		return block{err: cmp.Or(unsized.err, faulty.err, errorAt(0, "%.40q does not have the layout %v", textOf(cells), f.layout))}
	case f.alike, len(unsized.labels) < len(found.labels), found.id != "" && cells[0].value == f.nextID:
		return found
	}
	return block{err: errorAt(0, "the line holds %d tiles, or %d with an id or a length", len(unsized.labels), len(found.labels)).give("size", "").give("layout", "")}
}

// inLayout reports false if the line has no such id or length. The blank is neither, and nor is a part of a row or of a word.
func (f frame) inLayout(line []token, layout Layout) (b block, fits bool) {
	cells, id, length := line, "", ""
	if layout != TilesOnly && len(line) < 5 {
		return b, false
	}
	isApart := func(g gap) bool { return g != gapNone && g != gapSlash && g != gapLine }
	if layout.hasLength() {
		last := line[len(line)-1]
		cells, length, fits = cells[:len(cells)-1], last.text, last.kind == number && isApart(last.gap)
	}
	if layout.hasID() {
		cells, id, fits = cells[1:], line[0].text, line[0].kind != sign && isApart(line[1].gap) && (fits || length == "")
	}
	if layout != TilesOnly && (!fits || f.layout == AutoLayout && (id == "0" || length == "0") && !slices.ContainsFunc(cells, token.mayBeBlank)) {
		return b, false
	}
	if layout != TilesOnly && !hasShape(len(cells)) {
		return b, false
	}
	width, err := f.widthOf(cells)
	if err != nil {
		return block{err: err}, true
	}
	b = f.fill(cells, width)
	b.id, b.length = id, length
	return b, true
}

// trimmed drops the empty cells at the ends of a line, unless one of them must be the blank.
func trimmed(cells []token) []token {
	from, to := 0, len(cells)
	for from < to-1 && cells[from].isEmpty() {
		from++
	}
	for to-1 > from && cells[to-1].isEmpty() {
		to--
	}
	switch {
	case slices.ContainsFunc(cells[from:to], token.mayBeBlank), squareSide(to-from) > 0:
		return cells[from:to]
	case from > 0:
		return cells[from-1 : to]
	}
	return cells[:min(to+1, len(cells))]
}

// widthOf finds the rows of a line at its greatest gaps. It returns 0 if there are none.
func (f frame) widthOf(cells []token) (width int, err *Error) {
	least, most := gaps(cells)
	start := 0
	for i := 1; i <= len(cells) && most > least; i++ {
		if i < len(cells) && cells[i].gap != most {
			continue
		}
		if start > 0 && i-start != width && most > gapComma && most != gapLine {
			return 0, unequal(start/width+1, i-start, width)
		} else if start > 0 && i-start != width { // a list that is wrapped, or loosely typed
			return 0, nil
		}
		width, start = i-start, i
	}
	switch {
	case most == gapArrow:
		return 0, errorAt(0, "an arrow stands among the cells")
	case width == 1, most == gapLine && f.size.Cells() > 0:
		return 0, nil
	case most == gapLine && width > 0 && squareSide(len(cells)) > 0 && width != squareSide(len(cells)):
		return 0, errorAt(0, "the lines of this list may be rows, or it may be a square that is wrapped").give("size", "")
	}
	return width, nil
}

// fill takes the cells as a board of some width, or of the stated or square size if that is 0.
func (f frame) fill(cells []token, width int) (b block) {
	side := squareSide(len(cells))
	b.size = cmp.Or(f.size, puzzle.Size{Width: side, Height: side})
	if width > 0 {
		b.size = puzzle.Size{Width: width, Height: len(cells) / width}
	}
	switch {
	case f.size.Cells() > 0 && len(cells) != f.size.Cells():
		return block{err: errorAt(0, "a %v board has %d cells, but this has %d", f.size, f.size.Cells(), len(cells))}
	case f.size.Cells() > 0 && b.size != f.size && !(f.mayTurn && b.size.Width == f.size.Height):
		return block{err: errorAt(0, "the rows make a %v board, but the size is %v", b.size, f.size)}
	case b.size.Cells() > 0 && b.size.Validate() != nil:
		return block{err: &Error{Err: b.size.Validate()}}
	}
	b.labels, b.fromZero, b.err = f.tiles(cells, b.size == f.size && f.size.Cells() > 0 || b.size.Width == side && side > 2)
	if b.err == nil && b.size.Cells() == 0 {
		b.err = errorAt(0, "%d cells in a line do not show the board's shape", len(cells))
		if hasShape(len(cells)) {
			b.err.give("size", "")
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
