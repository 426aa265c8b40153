package boardtext

import (
	"slices"

	"taquin/puzzle"
)

// counts describes a row.
type counts struct {
	tiles, numbers, letters, words, empties int
	longestRun                              int  // of tiles between words
	hasRows                                 bool // it shows rows of its own, as "1 2/3 0" does
	doubtful                                bool // it may be prose, and is dropped if it comes to nothing
}

func tally(row []token) (c counts) {
	run, weakest, strongest := 0, gapLine, gapSpace
	for i := range row {
		switch t := &row[i]; t.kind {
		case word:
			c.words, run = c.words+1, 0
		case empty:
			c.empties++
		default:
			if run > 0 {
				weakest, strongest = min(weakest, t.gap), max(strongest, t.gap)
			}
			c.tiles, run = c.tiles+1, run+1
			c.longestRun = max(c.longestRun, run)
			if t.kind == number {
				c.numbers++
			} else if t.kind == letter {
				c.letters++
			}
		}
	}
	c.hasRows = strongest >= gapSemicolon && weakest < strongest
	return c
}

// tileSet is a set of tiles, which empties in constant time.
type tileSet struct {
	marks []uint64
	age   uint64
}

func (s *tileSet) clear() { s.age++ }

func (s *tileSet) has(tile int32) bool { return int(tile) < len(s.marks) && s.marks[tile] == s.age+1 }

// add reports whether the tile is new. A number too great for any board is never new.
func (s *tileSet) add(tile int32) bool {
	if tile > maxCells || s.has(tile) {
		return false
	}
	if missing := int(tile) + 1 - len(s.marks); missing > 0 {
		s.marks = append(s.marks, make([]uint64, missing)...)
	}
	s.marks[tile] = s.age + 1
	return true
}

// block is the rows that seem to make one board. A row goes on with the block
// if its tiles are new to it, and starts another if it repeats them. That keeps
// grids apart with nothing between them, and together across an empty row.
type block struct {
	cells []token
	line  int
	label label
	name  string
	ends  []int // the length of each row's line

	rows, width      int
	tiles, letters   int
	distinct, blanks int // distinct counts no blank
	greatest         int
	seen             tileSet
	first            counts
	parted           bool // an empty line or a title follows it
	answered         bool // it was passed on because no more input had arrived
	fault            error
}

// isFull reports whether the tiles so far are a permutation.
func (b *block) isFull() bool {
	return b.tiles >= 3 && b.rows*b.width >= 4 && b.blanks <= 1 && b.distinct+b.blanks == b.tiles && b.distinct == b.greatest
}

// isOneLine reports whether the block is more likely a whole board, good or bad, than a first row.
func (b *block) isOneLine() bool {
	return b.rows == 1 && (b.first.hasRows || b.tiles >= 8 && looksLikeBoard(b.cells))
}

// looksLikeBoard reports whether most tiles are small enough for a board of so many cells.
func looksLikeBoard(cells []token) bool {
	tiles, small := 0, 0
	for i := range cells {
		if cells[i].isTile() {
			if tiles++; int(cells[i].value) <= len(cells) {
				small++
			}
		}
	}
	return tiles >= 4 && 4*small >= 3*tiles
}

// statedSize returns the size that the block must have if it is a grid, or zero.
func (p *parser) statedSize() puzzle.Size {
	if p.options.Size.Width > 0 || !p.hint.binding {
		return p.options.Size
	}
	if p.block.width == 1 {
		return puzzle.Size{Width: p.hint.a, Height: p.hint.b}
	}
	size, _ := p.hint.sizeFor(p.block.width)
	return size
}

func (p *parser) continues(row []token, c counts) bool {
	b := &p.block
	if b.rows == 0 || b.first.hasRows || c.hasRows {
		return false
	}
	fresh := 0
	for i := range row {
		if row[i].isTile() && !b.seen.has(row[i].value) {
			fresh++
		}
	}
	repeated, similar := c.tiles-fresh, c.tiles >= b.width-1 && c.tiles <= b.width+1
	if b.rows == 1 && b.width <= 3 && b.label.role != roleGoal && !b.label.positions {
		if hint, ok := sizeOf(b.cells); ok {
			// "3 4" is a size, unless it could be the first row of this grid.
			return (c.tiles == b.width || c.tiles == b.width+1 && (b.width == 2 || b.first.empties > 0)) &&
				repeated == 0 && hint.a != hint.b || b.width == 1 && c.tiles == 1
		}
	}
	size := p.statedSize()
	switch {
	case b.label.pair:
		return !b.parted && c.tiles >= b.width-2
	case size.Cells() > 0 && b.tiles >= size.Cells():
		return false
	case b.width == 1 && c.tiles == 1:
		return repeated == 0 || !b.isFull() && b.tiles <= b.greatest
	case b.rows == 1 && b.first.doubtful && b.width < 8:
		return !b.parted && c.tiles > repeated && (c.tiles == b.width || c.tiles+c.words == b.width+b.first.words)
	case size.Width == b.width && similar:
		return b.rows < size.Height && (!b.parted || fresh > repeated)
	case b.parted:
		return repeated == 0 && similar && c.tiles > 1
	case b.isFull() && b.rows < b.width && b.width < 8:
		return fresh > 0 && similar
	case b.isFull() || b.isOneLine():
		return fresh > repeated && similar
	case b.rows < b.width && b.width <= 4 && c.tiles <= b.width+2:
		return true
	}
	return fresh > repeated && c.tiles <= 2*b.width || fresh == repeated && b.tiles <= b.greatest && similar
}

func (p *parser) addRow(row []token, c counts, line int) {
	b := &p.block
	if b.rows == 1 && !b.answered && numbersColumns(b.cells) && c.tiles+min(c.empties, 1) > b.tiles && c.tiles <= b.tiles+1 && row[0].text == "0" {
		b.rows, p.indexed = 0, true // the column and row numbers of a data frame
	}
	if p.indexed = p.indexed && row[0].kind == number && len(row) > 2; p.indexed {
		p.name, row = row[0].text, row[1:]
		if c = tally(row); c.tiles < 8 {
			p.name = ""
		}
	}
	if goesOn := p.continues(row, c); !goesOn || len(b.cells) > maxTokens {
		p.endBlock()
		b.seen.clear()
		*b = block{cells: b.cells[:0], ends: b.ends[:0], seen: b.seen, line: line, label: p.label, name: p.name, first: c}
	} else if b.answered {
		b.fault = Errorf(Ambiguous, 0, "this row goes on with the board of line %d, which was taken as complete when it arrived", b.line).Give("size", "")
		b.answered, b.line = false, line
	}
	p.label, p.name = label{}, ""
	start := len(b.cells)
	b.cells, b.ends = append(b.cells, row...), append(b.ends, p.lineLength)
	b.cells[start].gap = gapLine
	b.rows, b.width, b.parted = b.rows+1, max(b.width, c.tiles), false
	b.tiles, b.letters = b.tiles+c.tiles, b.letters+c.letters
	for i := range row {
		t := &row[i]
		if !t.isTile() {
			continue
		}
		if isNew := b.seen.add(t.value); t.value == 0 || t.kind == letter && b.letters == 1 && (t.value == 11 || t.value == 14) && b.width != 4 {
			b.blanks++
		} else if b.greatest = max(b.greatest, int(t.value)); isNew {
			b.distinct++
		}
	}
}

// numbersColumns reports whether a row counts up from 0.
func numbersColumns(row []token) bool {
	if len(row) > 0 && row[0].kind == empty {
		row = row[1:]
	}
	for i := range row {
		if row[i].kind != number || int(row[i].value) != i {
			return false
		}
	}
	return len(row) > 1
}

// part notes an empty line or a title.
func (p *parser) part() {
	p.block.parted, p.draft.parted = true, true
	p.indexed = p.indexed && p.block.rows < p.block.width && !p.block.isOneLine()
}

// endBlock passes the block on as a board, a goal or a size, or drops it as prose.
func (p *parser) endBlock() {
	b := &p.block
	rows := b.rows
	if b.rows = 0; rows == 0 || b.answered {
		return
	}
	if rows == 2 && b.width == 1 { // a count of boards, then a size
		b.cells, rows = b.cells[len(b.cells)-1:], 1
	}
	if rows == 1 && b.tiles <= 3 && !b.label.given {
		if hint, ok := sizeOf(b.cells); ok {
			if !b.first.doubtful {
				p.setHint(hint)
			}
			return
		}
	}
	unsure := b.first.doubtful || b.label.given && b.label.role == roleUnknown
	switch {
	case b.label.pair:
		p.setPair(b)
	case b.label.role == roleGoal && b.tiles > 2:
		p.setGoal(goal{cells: slices.Clone(b.cells), ends: slices.Clone(b.ends), line: b.line, positions: b.label.positions})
	case b.label.role.isBoard() && b.tiles > 2:
		p.setBoard(b)
	case b.label.given && b.tiles <= 2:
	case b.label.given && p.draft.labelled && p.draft.depth > 0 && p.draft.depth <= b.label.depth:
		// Another field of an object that has its board.
	case unsure && (rows == 1 || p.inObject()) && !(looksLikeBoard(b.cells) && (b.tiles >= 8 || b.first.hasRows || b.distinct == b.greatest)):
	default:
		p.setBoard(b)
	}
}

// answerIfSettled yields the last board if what follows is unlikely to change it.
func (p *parser) answerIfSettled() {
	b := &p.block
	if p.inObject() || p.label.role == roleGoal || p.table.open != "" {
		return
	}
	if b.rows > 0 && !b.answered {
		size := p.statedSize()
		switch {
		case b.label.pair && !b.parted:
			return
		case b.isOneLine() && b.width != size.Width:
		case len(p.brackets) > 0 && b.rows > 1:
			return
		case size.Cells() > 0:
			if b.tiles < size.Cells() && (b.rows < size.Height || b.width == 1) {
				return
			}
		case b.tiles < 3:
			return
		case !b.parted && (b.width < 3 || b.rows < b.width || b.greatest > b.rows*b.width):
			return
		}
		rows := b.rows
		p.endBlock()
		b.rows, b.answered = rows, true
	}
	if !p.draft.awaitsGoal {
		p.endDraft()
	}
}
