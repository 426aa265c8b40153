package boardtext

import "slices"

// answerWhatIsSettled yields the boards that more input is unlikely to change.
func (r *Reader) answerWhatIsSettled() {
	if r.inObject() {
		return
	}
	for len(r.rows) > 0 && r.takeBlock(true) {
	}
	s := r.scope()
	if s.board == nil {
		return
	}
	goalComes := r.key.role == roleGoal || r.label.role == roleGoal ||
		slices.ContainsFunc(r.rows, func(w row) bool { return w.label.role == roleGoal })
	if expectsGoal := s.board.label.role == roleStart && s.lacksGoal(); !goalComes && !expectsGoal {
		r.emit()
	}
}

// isSettled reports whether the first block is unlikely to go on. reach is how many rows any view of it took.
func (r *Reader) isSettled(b *block, reach int) bool {
	first, last := r.rows[0], r.rows[len(r.rows)-1]
	switch hint := b.frame.hint; {
	case last.last:
		return true
	case reach == len(r.rows) && b.lacksRows(r.parted):
		return false
	case r.parted && (b.err == nil || len(b.rows) > 1):
		return true
	case reach < len(r.rows):
		mayBePacked := len(first.tokens) > 0 && len(first.tokens) <= 2 && len(textOf(first.tokens)) == len(textOf(last.tokens))
		return b.err == nil || !mayBePacked
	case len(b.rows) == 0:
		return len(first.tokens) == 0 || first.words > 1
	case len(b.rows) > 1 && len(r.brackets) > 0:
		return false
	case b.err == nil && (b.found.board.Size() == b.frame.size || hint.binding && hint.b > 0):
		return true
	}
	width, height := b.rows[0].cells, len(b.rows)
	isLine := height == 1 && (first.hasRows || width >= lineCells && width != r.Size.Width)
	hasSlip := height == width && b.greatest < b.cells // and is not the top of a taller grid
	isSquareGrid := width >= 3 && height*height >= b.cells && b.cells >= lineCells && (b.err == nil || hasSlip)
	return b.looksLikeBoard() && (isLine || isSquareGrid)
}

// lacksRows reports whether a grid is still short of its stated size, or, if it is double-spaced, of a square.
func (b *block) lacksRows(parted bool) bool {
	if b.err == nil || len(b.rows) < 2 || parted && !b.rows[1].parted {
		return false
	}
	return b.cells+b.width-1 <= b.statedCells() || parted && len(b.rows) < b.width
}
