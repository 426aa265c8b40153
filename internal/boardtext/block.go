package boardtext

import "cmp"

// lineCells is the number of cells from which one row is more likely a whole board.
const lineCells = 8

// block is the rows that are meant as one board.
type block struct {
	rows, goalRows []row // the latter stand beside the former
	taken, cells   int   // taken counts comments among the rows too
	line           int
	label          label
	frame          frame
	found          reading
	err            error
	goal           *block
	used           bool
	arrow          bool // one stands in the middle of a row

	width, greatest, distinct, blanks int // a letter among numbers counts as a blank
	numbers, signs, hashes            int
}

// grouper makes blocks of the queue's rows.
type grouper struct {
	label    label // for the next block
	unclosed error // of a list that the text ends in
	seen     [maxCells + 64]int
	blocks   int // tried so far; it marks seen

	spare *block  // the last board yielded, whose memory serves again
	grid  []token // likewise
}

// gather returns the block that starts the rows under a view.
func (r *Reader) gather(rows []row, v view, halved bool) *block {
	b := r.spare
	if r.spare = nil; b == nil {
		b = new(block)
	}
	*b = block{line: rows[0].line, label: rows[0].label, rows: b.rows[:0], err: errNoBoard}
	if b.label.role == roleNone && (r.label.role != roleNone || b.label.id == "" && r.label.id != "") {
		b.label, b.label.id = r.label, cmp.Or(b.label.id, r.label.id)
	}
	b.frame = r.frameOf(b)
	r.blocks++
	for i := 0; i < len(rows) && b.cells <= maxTokens; i++ {
		if i > 0 && (rows[i].label.role != roleNone || rows[i-1].last) {
			break
		}
		w, right := rows[i], row{}
		if halved {
			w, right = halves(w)
			right = right.with(v.see(right.tokens, len(b.rows), rows[0].tokens))
		}
		seen := v.see(w.tokens, len(b.rows), rows[0].tokens)
		if i > 0 && len(seen) == 0 && w.mayBeComment() {
			continue
		} else if len(seen) != len(w.tokens) || v == packed {
			w = w.with(seen)
		}
		isProse := w.prose && w.words > 0 && (w.words > 1 || w.cells < 2)
		if len(seen) == 0 || isProse || i > 0 && !r.continues(b, &w) {
			break
		}
		if r.extend(b, &w); halved {
			b.goalRows = append(b.goalRows, right)
		}
		b.taken = i + 1
	}
	if len(b.rows) > 0 {
		b.found, b.err = r.readRows(b.rows, b.frame)
	}
	return b
}

// extend adds a row to a block, and marks its tiles as seen.
func (r *Reader) extend(b *block, w *row) {
	n := w.cells + w.words
	letterIsBlank := w.letters == 1 && (w.numbers > 0 || n == 1)
	for i := range w.tokens {
		t := &w.tokens[i]
		if !t.isCell() {
			continue
		} else if t.value == 0 || t.kind == letter && letterIsBlank {
			b.blanks++
		} else if b.greatest = max(b.greatest, int(t.value)); r.seen[t.slot()] != r.blocks {
			b.distinct++
		}
		r.seen[t.slot()] = r.blocks
	}
	b.rows, b.cells, b.width = append(b.rows, *w), b.cells+n, max(b.width, n)
	b.numbers, b.signs, b.hashes, b.arrow = b.numbers+w.numbers, b.signs+w.blanks, b.hashes+w.hashes, b.arrow || w.arrow
	if w.after != nil && b.label.role <= roleBoard {
		b.label = *w.after
	}
}

// slot is the token's place in a set of tiles.
func (t token) slot() int {
	if t.kind == letter {
		return maxCells + 1 + int(t.value)
	}
	return min(int(t.value), maxCells+1)
}

// isFull reports whether the block has every tile up to its greatest, once.
func (b *block) isFull() bool {
	return b.cells >= 3 && b.blanks <= 1 && b.distinct == b.greatest && b.distinct+b.blanks == b.cells
}

// statedCells returns how many cells the options or the text give the block, or 0.
func (b *block) statedCells() int {
	hint := b.frame.hint
	if b.frame.size.Width == 0 && hint.binding && (b.width == 1 || b.width == hint.a || b.width == hint.b) {
		return hint.a * hint.b
	}
	return b.frame.size.Cells()
}

// hasRoomFor reports whether a row could be the block's next, whatever its tiles. One that is
// a little too long or too short is taken, so that a slip makes one bad board and not several.
func (b *block) hasRoomFor(w *row) bool {
	n, height, full := w.cells+w.words, len(b.rows), b.isFull()
	slack := 1
	if b.width >= 3 && !full {
		slack = 2
	}
	switch stated := b.statedCells(); {
	case w.hasRows || b.rows[0].hasRows, stated > 0 && max(b.cells, b.width*height) >= stated:
		return false
	case n < b.width-1 || n > b.width+slack, b.width == 1 && n > 1 && height > 1:
		return false
	case w.words > 0 && (w.parted || n != b.width):
		return false
	case w.words > 0 || w.numbers == 0:
		bringsBlank := w.words == 0 && w.blanks == 1 && b.blanks == 0 && w.letters > 1
		if full && b.width > 1 && (height >= b.width || n != b.width) && !bringsBlank {
			return false
		}
	}
	isAside := w.unsure && !b.rows[0].unsure
	return !isAside || !full && b.width > 1
}

// continues reports whether a row goes on with a block. It does if its tiles are mostly new, and
// starts another if it repeats them: so grids stay apart with nothing between them.
func (r *Reader) continues(b *block, w *row) bool {
	if !b.hasRoomFor(w) {
		return false
	}
	fresh, repeated := 0, 0
	for i := range w.tokens {
		switch t := &w.tokens[i]; {
		case t.isEmpty() || t.text == "*":
		case t.isCell() && r.seen[t.slot()] == r.blocks:
			repeated++
		default:
			fresh++
		}
	}
	n, width, height, full := w.cells+w.words, b.width, len(b.rows), b.isFull()
	twoBlanks := b.blanks > 0 && w.blanks > 0
	mayBeWhole := height == 1 && (width >= lineCells || width > 4 && b.blanks > 0)
	switch {
	case w.parted:
		return repeated == 0 && fresh > 0 && n > 1 && width > 1 && !r.Alike
	case fresh+repeated == 0: // open cells
		return b.frame.goal && (height < width || !full) || n == 1
	case width == 1:
		return repeated == 0 || !full && b.cells < 64
	case r.Alike:
		return height > 1 || !twoBlanks || b.frame.goal && width < lineCells
	case mayBeWhole && (fresh <= repeated || twoBlanks && width >= lineCells):
		return false
	case b.frame.size.Width == width:
		return true
	case height < width && width < lineCells:
		return !full || fresh > 0
	}
	return fresh > repeated || fresh == repeated && !full && b.blanks == 0
}

// looksLikeBoard reports whether most cells are small enough for a board of so many.
func (b *block) looksLikeBoard() bool {
	small := 0
	for _, w := range b.rows {
		for _, t := range w.tokens {
			if t.isCell() && int(t.value) <= b.cells {
				small++
			}
		}
	}
	return b.err == nil || b.cells >= 5 && 4*small >= 3*b.cells
}
