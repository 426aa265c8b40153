package boardtext

import "slices"

// takeBlock takes the first block off the rows, or a first row that is no part of one. While more
// input may come it leaves a block that could go on, and reports false.
func (r *Reader) takeBlock(waiting bool) bool {
	b, reach := r.best(r.rows)
	if waiting && !r.isSettled(b, reach) {
		return false
	}
	if r.isHeading(b) {
		r.setHeading(r.rows[0])
		r.drop(1)
		return true
	}
	if b.taken == len(r.rows) && len(b.rows) > 1 && r.unclosed != nil {
		b.err, b.rows = r.unclosed, nil
	}
	r.setBlock(b)
	endsInWord := r.rows[b.taken-1].prose
	if r.drop(b.taken); endsInWord && len(r.rows) > 0 {
		r.rows[0].lead = "" // that was a packed row
	}
	return true
}

// best returns the block that starts the rows, in the view that reads best, and how many rows any view took.
func (r *Reader) best(rows []row) (best *block, reach int) {
	best = r.gather(rows, uncommented, false)
	reach = best.taken
	paired, hashed := best.label.pair || best.arrow, false
	for i := range min(len(rows), best.taken+3) {
		hashed = hashed || rows[i].hashes > 0
	}
	if best.err == nil && !hashed && !paired {
		return best, reach
	}
	for _, v := range []view{hashAsBlank, packed, withoutMargin} {
		b := r.gather(rows, v, false)
		if reach = max(reach, b.taken); b.isCredible(v) && b.score() > best.score() {
			if v == packed && b.found.unusual && len(b.rows) > 1 && b.rows[0].unsure {
				b.found.doubt = Errorf(Unread, 0, "the value on this line is taken as the first row of a board")
			}
			best = b
		}
	}
	for _, v := range []view{uncommented, hashAsBlank, packed} {
		b := r.gather(rows, v, true)
		if b.err != nil {
			continue
		}
		_, goalErr := r.readRows(b.goalRows, goalFrame(b.found.board.Size()))
		if (paired || r.Pairs || b.arrow) && (best.err != nil || goalErr == nil) {
			return b, max(reach, b.taken)
		} else if goalErr == nil && best.err != nil && b.cells > 4 {
			b.err = Errorf(Ambiguous, 0, "this may be a board and its goal, or two boards side by side").Give("pairs", "")
			return b, max(reach, b.taken)
		}
	}
	return best, reach
}

// score prefers the reading that explains most cells. One that gives no board counts half.
func (b *block) score() int {
	if b.err != nil {
		return b.cells
	}
	return 2 * b.cells
}

// isCredible reports whether there is reason enough to see the block in a view other than the plain one.
func (b *block) isCredible(v view) bool {
	small := b.cells < lineCells
	switch {
	case len(b.rows) == 0, b.hashes > 0 && b.signs > 1: // the latter has a blank without the hash
		return false
	case v == hashAsBlank:
		ragged := b.cells != b.width*len(b.rows)
		return b.hashes > 0 && (b.err == nil || !small && !ragged)
	case v == withoutMargin:
		return b.err == nil && b.taken > 1
	case b.err != nil: // a packed board with a slip
		width, hasLetters := b.packedWidth(), b.numbers+b.signs < b.cells
		isHex := hasLetters && b.cells >= 12 && 2*b.numbers >= b.cells
		return !small && width >= 3 && (isHex && width <= 5 || width <= 4 && 4*b.numbers >= 3*b.cells)
	}
	mayBeNumberOrWord := b.found.unusual && b.frame.hint.a == 0 && b.frame.size.Width == 0 || b.numbers == 0 && b.taken == 1
	return !small || !mayBeNumberOrWord
}

// packedWidth is the length of the first row of a packed block, which may have several on a line.
func (b *block) packedWidth() int {
	cells := b.rows[0].tokens
	if i := slices.IndexFunc(cells[1:], func(t token) bool { return t.gap == gapSlash }); i >= 0 {
		return i + 1
	}
	return len(cells)
}

// isHeading reports whether the block's first row is no part of a board: prose, a size, or the names of columns.
func (r *Reader) isHeading(b *block) bool {
	if len(b.rows) == 0 {
		return true
	}
	first, cells := &r.rows[0], filled(b.rows[0].tokens)
	size, isSize := sizeOf(first.tokens)
	counting := countsUp(cells)
	oneLine := b.rows[len(b.rows)-1].line == first.line
	aside := first.prose || first.unsure && !b.label.isStartOrGoal() || b.label.comment || b.rows[0].numbers == 0
	if counting && r.namesFrameColumns(cells) || first.mayBeNumbering() && r.numbersNextBoard(b) {
		return true
	}
	if b.err == nil {
		stated := hasDigit(b.label.id) || b.frame.hint.a*b.frame.hint.b == b.cells
		byChance := aside && oneLine && b.cells < 6 && !stated // as in "weights 3 1 4 2"
		if b.found.unusual && (first.quiet || byChance) {
			return true
		}
	} else {
		remark := isSize || b.cells <= 2 || aside && !b.looksLikeBoard() || first.label.comment && b.label.role == roleGoal
		if first.quiet || oneLine && remark || b.cells < 4 && len(cells) == 1 {
			return true
		}
	}
	labelled := (first.label.role != roleNone || hasDigit(first.label.id)) && first.label.line == first.line
	if isColumn := len(b.rows) == b.cells && b.cells > 4; isColumn && (first.numbers == 0 || labelled) {
		return false
	}
	suspect := isSize || first.mayBeNumbering() || b.err != nil && (aside || counting || len(cells) <= 2)
	if suspect && len(r.rows) > 1 && r.rows[1].label.role == roleNone {
		onlySize := size.b > 0 && b.err != nil && r.rows[1].cells != len(cells)
		if onlySize || r.readsBetterBelow(b, size, len(cells)) {
			return true
		}
	}
	return b.err != nil && first.prose && b.cells < lineCells
}

// countsUp reports whether the cells are 0, 1, 2 and so on, or the same from 1.
func countsUp(cells []token) bool {
	for i, t := range cells {
		if t.kind != number || int(t.value) != i+int(min(1, cells[0].value)) {
			return false
		}
	}
	return true
}

// namesFrameColumns reports whether cells that count up head a data frame, whose next row starts with its index.
func (r *Reader) namesFrameColumns(cells []token) bool {
	if len(cells) < lineCells || cells[0].value != 0 || len(r.rows) < 2 {
		return false
	}
	next := r.rows[1].tokens
	return len(next) == len(cells)+1 && next[0].text == "0"
}

// numbersNextBoard reports whether a block starts with "# 2" above a second board that is whole without it, and so on.
func (r *Reader) numbersNextBoard(b *block) bool {
	position := r.yielded + 1
	if r.scope().board != nil {
		position++
	}
	if len(r.rows) < 2 || int(filled(r.rows[0].tokens)[1].value) != position {
		return false
	}
	below, _ := r.best(r.rows[1:])
	return below.err == nil && below.cells >= b.cells
}

// readsBetterBelow reports whether the rows below the first, which has so many cells and may
// state a size, explain more than the block that takes that row for tiles.
func (r *Reader) readsBetterBelow(b *block, size sizeHint, cells int) bool {
	first := r.rows[0]
	isPacked := cells != first.cells && !(first.cells == 2 && cells == 3) // "2 3" is a size sooner than a row with a gap
	if s := r.scope(); b.err == nil && (s.size.binding || isPacked) {
		return false
	} else if size.b > 0 && first.words == 0 {
		defer func(old sizeHint) { s.size = old }(s.size)
		s.size = size
	}
	below, _ := r.best(r.rows[1:])
	if len(r.rows) > 2 && r.rows[1].mayBeNumbering() {
		if lower, _ := r.best(r.rows[2:]); lower.score() > below.score() {
			below = lower
		}
	}
	switch {
	case len(below.rows) == 0:
		return false
	case b.err != nil:
		muchWider := cells < 3 && below.rows[0].cells >= 2*cells
		return below.err == nil || muchWider
	case below.err != nil:
		return false
	case below.cells != b.cells || below.taken < b.taken:
		return below.cells > b.cells && (first.unsure || first.mayBeNumbering() || size.fits(below.found.board.Size()))
	}
	next, _ := r.best(r.rows[b.taken:]) // each reading leaves out a row, unless another board starts with the last
	return next.err != nil
}
