package boardtext

import (
	"cmp"
	"slices"
	"strings"

	"taquin/puzzle"
)

// row is a run of cells, or prose, which may yet turn out to be a packed row or one with a word as its blank.
type row struct {
	tokens []token
	counts
	line, end int // end is the length of its line
	label     label
	after     *label // one that follows it on its line
	prose     bool
	unsure    bool // it has words or an unknown key beside it, so it need not be part of a board
	quiet     bool // it is no loss if it is not
	arrow     bool // one stands in its middle
	parted    bool // an empty line comes before it
	outcome   bool // a label such as "Output" comes before it
	last      bool // a list of rows opens or closes after it
}

func (w row) with(tokens []token) row {
	w.tokens, w.counts = tokens, tally(tokens)
	return w
}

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

	width, greatest, distinct, blanks int // a letter among numbers counts as a blank
	numbers, signs, hashes            int
	arrow                             bool // one stands in the middle of a row
}

// grouper holds rows back until it can see where a board ends.
type grouper struct {
	rows            []row
	held            int   // the rows' weight, in tokens
	parted, outcome bool  // for the next row
	label           label // for the next block
	unclosed        error // of a list that the text ends in
	seen            [maxCells + 64]int

	store, gathered []row // memory to use again
	grid            []token
	blocks          int // tried so far; it marks seen
}

func (w row) weight() int { return len(w.tokens) + 1 + w.end/256 } // a row keeps its line alive

func (r *Reader) addRow(w row) {
	w = w.with(slices.Clone(w.tokens))
	if w.cells > 1 && w.words == 0 && w.numbers+w.letters == 0 && strings.Trim(textOf(w.tokens), "* ") != "" {
		return // a ruler
	}
	w.line, w.end, w.label, w.parted, w.arrow = r.segmentAt, len(r.text), r.key, r.parted, r.hasArrow
	if w.quiet, w.outcome, r.outcome = r.quiet, r.outcome, false; len(w.tokens) == 0 {
		w.line, r.outcome = r.line, w.outcome
	}
	if w.label.role >= roleIgnored {
		w.label, w.unsure = label{role: roleBoard, line: r.line}, true
	}
	w.label.comment = w.label.comment || r.inComment
	r.key, r.parted = label{}, false
	if len(r.rows) == cap(r.rows) {
		r.store = slices.Grow(r.store[:0], 2*len(r.rows)+1)
		r.rows = append(r.store, r.rows...)
	}
	r.rows = append(r.rows, w)
	// Only a column, with or without a size above it, has more rows than a board has on a side.
	for r.held += w.weight(); r.held > 2*maxTokens || len(r.rows) > 3*puzzle.MaxSide && r.rows[2].cells > 1 && r.rows[2].hashes == 0; {
		r.takeBlock(false)
	}
}

func (r *Reader) flush() {
	for len(r.rows) > 0 {
		r.takeBlock(false)
	}
}

// answerWhatIsSettled yields the boards that more input is unlikely to change.
func (r *Reader) answerWhatIsSettled() {
	for len(r.scopes) == 1 && len(r.rows) > 0 && r.takeBlock(true) {
	}
	s := r.scope()
	goalComes := r.key.role == roleGoal || r.label.role == roleGoal || slices.ContainsFunc(r.rows, func(w row) bool { return w.label.role == roleGoal })
	if len(r.scopes) == 1 && s.board != nil && !goalComes && (s.board.label.role != roleStart || s.board.goal != nil || s.goal != nil) {
		r.emit()
	}
}

// A view is one way to see the cells of a row.
type view int

const (
	uncommented view = iota
	hashAsBlank
	packed
	withoutMargin // a bullet or a number starts each row
)

// see returns the cells of a board's i-th row, or nil.
func (v view) see(tokens []token, i int, first []token) []token {
	switch v {
	case uncommented:
		for i := range tokens {
			if tokens[i].isHash() {
				return tokens[:i]
			}
		}
	case packed:
		return packedRow(tokens)
	case withoutMargin:
		tokens, first = tokens[max(0, slices.IndexFunc(tokens, token.isFilled)):], filled(first)
		if len(tokens) < 3 || len(first) == 0 || tokens[0].kind != first[0].kind || tokens[0].kind != symbol && (first[0].value > 1 || int(tokens[0].value-first[0].value) != i) {
			return nil
		}
		return tokens[1:]
	}
	return tokens
}

// packedRow reads "413" as a row, and "413/726/058" as three.
func packedRow(tokens []token) (cells []token) {
	if tokens = filled(tokens); len(tokens) > 5 {
		return nil
	}
	for i, t := range tokens {
		n := len([]rune(t.text))
		if n < 2 || n > 16 || n != len([]rune(tokens[0].text)) || i > 0 && n == 2 && t.gap != gapSlash && tally(tokens).words == 0 || !hasDigit(t.text) && t.text != strings.ToUpper(t.text) && t.text != strings.ToLower(t.text) {
			return nil
		}
		t.gap = gapSlash
		cells = unpack(cells, t)
	}
	return cells
}

// halves cuts a row that a board shares with its goal. A line may start with their side, or an id.
func halves(w row) (left, right row) {
	cells := filled(w.tokens)
	if n := len(cells) / 2; len(cells)%2 == 1 && n > 3 && int(cells[0].value)*int(cells[0].value) == n {
		cells = cells[1:]
	}
	half := (len(cells) + 1) / 2
	return w.with(cells[:half]), w.with(cells[half:])
}

// gather returns the block that starts the rows under a view. A row goes on with it if its tiles are
// mostly new, and starts another if it repeats them: so grids stay apart with nothing between them.
func (r *Reader) gather(rows []row, v view, halved bool) *block {
	b := &block{line: rows[0].line, label: rows[0].label, rows: r.gathered[:0], err: errNoBoard}
	if b.label.role == roleNone && (r.label.role != roleNone || b.label.id == "" && r.label.id != "") {
		b.label, b.label.id = r.label, cmp.Or(b.label.id, r.label.id)
	}
	b.frame = r.frameOf(b)
	r.blocks++
	for i := 0; i < len(rows) && (i == 0 || rows[i].label.role == roleNone && !rows[i-1].last && b.cells <= maxTokens); i++ {
		w, right := rows[i], row{}
		if halved {
			w, right = halves(w)
			right = right.with(v.see(right.tokens, len(b.rows), rows[0].tokens))
		}
		seen := v.see(w.tokens, len(b.rows), rows[0].tokens)
		if len(seen) == 0 && i > 0 && len(w.tokens) > 0 && w.tokens[0].isHash() {
			continue
		} else if len(seen) != len(w.tokens) {
			w = w.with(seen)
		}
		if len(seen) == 0 || w.prose && w.words > 0 && (w.words > 1 || w.cells < 2) || i > 0 && !r.continues(b, &w) {
			break
		}
		if r.extend(b, &w); halved {
			b.goalRows = append(b.goalRows, right)
		}
		b.taken = i + 1
	}
	if r.gathered, b.rows = b.rows, append([]row(nil), b.rows...); len(b.rows) > 0 {
		b.found, b.err = r.readRows(b.rows, b.frame)
	}
	return b
}

// extend adds a row to a block, and marks its tiles as seen.
func (r *Reader) extend(b *block, w *row) {
	n := w.cells + w.words
	for i := range w.tokens {
		t := &w.tokens[i]
		if !t.isCell() {
			continue
		} else if t.value == 0 || t.kind == letter && w.letters == 1 && (w.numbers > 0 || n == 1) && (b.width != 4 || t.value > 6 || b.greatest > 9) {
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

// continues reports whether a row goes on with a block.
func (r *Reader) continues(b *block, w *row) bool {
	n, width, height, stated := w.cells+w.words, b.width, len(b.rows), b.frame.size.Cells()
	full, hasBlank := b.cells >= 3 && b.blanks <= 1 && b.distinct == b.greatest && b.distinct+b.blanks == b.cells, b.blanks > 0
	fresh, repeated := 0, 0
	for i := range w.tokens {
		if t := &w.tokens[i]; t.isCell() && t.text != "*" && r.seen[t.slot()] == r.blocks {
			repeated++
		} else if t.isFilled() && t.text != "*" {
			fresh++
		}
	}
	if hint := b.frame.hint; stated == 0 && hint.binding && (width == 1 || width == hint.a || width == hint.b) {
		stated = hint.a * hint.b
	}
	switch {
	case w.hasRows || b.rows[0].hasRows || n < width-1 || n > width+1 && (width < 3 || n > width+2 || full) || stated > 0 && b.cells >= stated:
		return false
	case w.words > 0 && (w.parted || n != width), (w.words > 0 || w.numbers == 0) && full && height >= width && width > 1,
		w.unsure && !b.rows[0].unsure && (full || width == 1), width == 1 && n > 1 && height > 1:
		return false
	case w.parted:
		return repeated == 0 && fresh > 0 && n > 1 && width > 1 && !r.Alike
	case fresh == 0 && repeated == 0: // open cells
		return b.frame.goal && (height < width || !full) || n == 1
	case width == 1:
		return repeated == 0 || !full && b.cells < 64
	case height == 1 && (width >= 8 && hasBlank && w.blanks > 0 || (width >= 8 || width > 4 && hasBlank) && !r.Alike && fresh <= repeated):
		return false
	case r.Alike:
		return height > 1 || !hasBlank || w.blanks == 0 || b.frame.goal && width < 8
	case stated > 0 && b.frame.size.Width == width:
		return true
	case height < width && width < 8:
		return !full || fresh > 0
	}
	return fresh > repeated || fresh == repeated && !full && !hasBlank
}

// score prefers the reading that explains most cells. One that gives no board counts half.
func (b *block) score() int {
	if b.err != nil {
		return b.cells
	}
	return 2 * b.cells
}

// best returns the block that starts the rows, in the view that reads best, and how many rows any view took.
func (r *Reader) best(rows []row) (best *block, reach int) {
	best = r.gather(rows, uncommented, false)
	paired := best.label.pair || best.arrow
	hashed := slices.ContainsFunc(rows[:min(len(rows), best.taken+3)], func(w row) bool { return w.hashes > 0 })
	if reach = best.taken; best.err == nil && !hashed && !paired {
		return best, reach
	}
	for i, v := range []view{hashAsBlank, packed, withoutMargin, uncommented, hashAsBlank, packed} {
		halved := i >= 3
		b := r.gather(rows, v, halved)
		if !halved {
			reach = max(reach, b.taken)
		}
		switch {
		case b.hashes > 0 && b.signs > 1, v == hashAsBlank && !halved && b.hashes == 0, v == withoutMargin && (b.err != nil || b.taken < 2):
		case halved && b.err == nil:
			if _, err := r.readRows(b.goalRows, frame{size: b.found.board.Size(), layout: TilesOnly, goal: true}); (paired || r.Pairs || b.arrow) && (best.err != nil || err == nil) {
				return b, max(reach, b.taken)
			} else if err == nil && best.err != nil && b.cells > 4 {
				b.err = Errorf(Ambiguous, 0, "this may be a board and its goal, or two boards side by side").Give("pairs", "")
				return b, max(reach, b.taken)
			}
		case halved, v == packed && (b.err != nil && (b.cells < 8 || 4*b.numbers < 3*b.cells || len(rows[0].tokens[0].text) > 4) || b.cells < 8 && (b.found.unusual && b.frame.hint.b == 0 || b.numbers == 0 && b.taken == 1)):
		case b.score() > best.score():
			best = b
		}
	}
	return best, reach
}

// takeBlock takes the first block off the rows, or a first row that is no part of one. While more
// input may come it leaves a block that could go on, and reports false.
func (r *Reader) takeBlock(waiting bool) bool {
	first := r.rows[0]
	b, reach := r.best(r.rows)
	if waiting && !r.isSettled(b, reach) {
		return false
	}
	if r.isHeading(b) {
		b.taken = 1
		r.setHeading(first)
	} else {
		if b.taken == len(r.rows) && len(b.rows) > 1 && r.unclosed != nil {
			b.err, b.rows = r.unclosed, nil
		}
		r.setBlock(b)
	}
	for _, w := range r.rows[:b.taken] {
		r.held -= w.weight()
	}
	clear(r.rows[:b.taken])
	r.rows = r.rows[b.taken:]
	return true
}

func (r *Reader) isSettled(b *block, reach int) bool {
	first, last := r.rows[0], r.rows[len(r.rows)-1]
	switch {
	case last.last || r.parted && (b.err == nil || len(b.rows) > 1):
		return true
	case reach < len(r.rows):
		return b.err == nil || len(first.tokens) > 2 || len(textOf(first.tokens)) != len(textOf(last.tokens)) || len(first.tokens) == 0
	case len(b.rows) == 0:
		return len(first.tokens) == 0 || first.words > 1
	case len(b.rows) > 1 && len(r.brackets) > 0:
		return false
	case b.err == nil && (b.found.board.Size() == b.frame.size || b.frame.hint.binding && b.frame.hint.b > 0):
		return true
	}
	width := b.rows[0].cells
	return b.looksLikeBoard() && (len(b.rows) == 1 && (first.hasRows || width >= 8 && width != r.Size.Width) || width >= 3 && len(b.rows)*len(b.rows) >= b.cells && b.cells >= 8 && (b.err == nil || b.greatest <= b.cells+1))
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

// isHeading reports whether the block's first row is no part of a board: prose, a size, or the names of columns.
func (r *Reader) isHeading(b *block) bool {
	first := r.rows[0]
	if len(b.rows) == 0 {
		return true
	}
	cells, counting := filled(b.rows[0].tokens), true
	for i, t := range cells {
		counting = counting && t.kind == number && int(t.value) == i+int(min(1, cells[0].value))
	}
	size, isSize := sizeOf(first.tokens)
	oneLine := b.rows[len(b.rows)-1].line == first.line
	aside := first.prose || first.unsure && !b.label.isStartOrGoal() || b.label.comment || b.rows[0].numbers == 0
	switch {
	case counting && cells[0].value == 0 && len(r.rows) > 1 && len(r.rows[1].tokens) == len(cells)+1 && r.rows[1].tokens[0].text == "0" && len(cells) > 7:
		return true // a data frame's column numbers
	case b.err == nil && b.found.unusual && (first.quiet || aside && b.cells < 6 && oneLine && !hasDigit(b.label.id) && b.frame.hint.a*b.frame.hint.b != b.cells):
		return true
	case b.err != nil && (first.quiet || oneLine && (b.cells <= 2 || isSize || aside && !b.looksLikeBoard() || first.label.comment && b.label.role == roleGoal) || b.cells < 4 && len(cells) == 1):
		return true
	case len(b.rows) == b.cells && b.cells > 4 && (first.numbers == 0 || (first.label.role != roleNone || hasDigit(first.label.id)) && first.label.line == first.line):
		return false // the top of a column
	case len(r.rows) > 1 && r.rows[1].label.role == roleNone && (isSize || b.err != nil && (aside || counting || len(cells) <= 2)):
		if size.b > 0 && b.err != nil && r.rows[1].cells != len(cells) || r.readsBetterBelow(b, size, len(cells)) {
			return true
		}
	}
	return b.err != nil && first.prose && b.cells < 8
}

// readsBetterBelow reports whether the rows below the first, which has so many cells and may
// state a size, explain more than the block that takes that row for tiles.
func (r *Reader) readsBetterBelow(b *block, size sizeHint, cells int) bool {
	first := r.rows[0]
	if s := r.scope(); b.err == nil && (s.size.binding || cells != first.cells) {
		return false // it has its size, or its rows are packed
	} else if size.b > 0 && first.words == 0 {
		defer func(old sizeHint) { s.size = old }(s.size)
		s.size = size
	}
	switch below, _ := r.best(r.rows[1:]); {
	case b.err != nil:
		return len(below.rows) > 0 && (below.err == nil || cells < 3 && below.rows[0].cells >= 2*cells || first.prose && first.cells < 2)
	case below.err != nil || below.cells != b.cells || below.taken < b.taken:
		return below.err == nil && below.cells > b.cells && (first.unsure || size.fits(below.found.board.Size()))
	}
	next, _ := r.best(r.rows[b.taken:]) // each reading leaves out a row, unless another board starts with the last
	return next.err != nil
}
