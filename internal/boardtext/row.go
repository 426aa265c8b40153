package boardtext

import (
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
	lead      string // the key or the words that come before it
	prose     bool
	unsure    bool // it has words or an unknown key beside it, so it need not be part of a board
	quiet     bool // it is no loss if it is not
	arrow     bool // one stands in its middle
	parted    bool // an empty line comes before it
	last      bool // a list of rows opens or closes after it
}

func (w row) with(tokens []token) row {
	w.tokens, w.counts = tokens, tally(tokens)
	return w
}

func (w *row) weight() int { return len(w.tokens) + 1 + w.end/256 } // a row keeps its line alive

func (w *row) mayBeComment() bool { return len(w.tokens) > 0 && w.tokens[0].isHash() }

// mayBeNumbering reports whether the row is like "# 7".
func (w *row) mayBeNumbering() bool { return w.mayBeComment() && w.cells == 2 }

// isRuler reports whether the row is only signs. Stars may be a goal's open cells.
func (w *row) isRuler() bool {
	return w.cells > 1 && w.words+w.numbers+w.letters == 0 && strings.Trim(textOf(w.tokens), "* ") != ""
}

// queue holds rows back until it can be seen where a board ends.
type queue struct {
	rows   []row
	store  []row  // the memory of rows, to use again
	held   int    // the rows' weight
	parted bool   // for the next row
	lead   string // likewise
}

// addRow queues a row, with the key that waits for it.
func (r *Reader) addRow(w row) {
	w.tokens, w.counts = slices.Clone(w.tokens), tally(w.tokens)
	if w.isRuler() {
		return
	}
	w.line, w.end, w.label = r.segmentAt, len(r.text), r.key
	w.parted, w.arrow, w.quiet, w.lead = r.parted, r.hasArrow, r.quiet, r.lead
	switch {
	case len(w.tokens) == 0:
		w.line = r.line
	case w.cells == 1 && w.numbers+w.words+w.hashes == 0: // a letter or a sign may lead to the next board
		r.lead = textOf(w.tokens)
	default:
		r.lead = ""
	}
	if w.label.role >= roleIgnored { // too many cells for such a key
		w.label, w.unsure = label{role: roleBoard, line: r.line}, true
	}
	w.label.comment = w.label.comment || r.inComment
	r.key, r.parted = label{}, false
	if len(r.rows) == cap(r.rows) {
		r.store = slices.Grow(r.store[:0], 2*len(r.rows)+1)
		r.rows = append(r.store, r.rows...)
	}
	r.rows, r.held = append(r.rows, w), r.held+w.weight()
	for r.holdsEnough() {
		r.takeBlock(false)
	}
}

// holdsEnough reports whether more rows could not change how the first is read.
func (q *queue) holdsEnough() bool {
	// Only a column, with or without a size above it, has more rows than a board has on a side.
	mayBeColumn := len(q.rows) < 3 || q.rows[2].cells <= 1 || q.rows[2].hashes > 0
	return q.held > 2*maxTokens || len(q.rows) > 3*puzzle.MaxSide && !mayBeColumn
}

func (q *queue) drop(n int) {
	for i := range n {
		q.held -= q.rows[i].weight()
	}
	clear(q.rows[:n])
	q.rows = q.rows[n:]
}

// endList notes that a list of rows opens or closes here.
func (q *queue) endList() {
	if len(q.rows) > 0 {
		q.rows[len(q.rows)-1].last = true
	}
}

func (r *Reader) flush() {
	for len(r.rows) > 0 {
		r.takeBlock(false)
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
		return beforeHash(tokens)
	case packed:
		return packedRow(tokens)
	case withoutMargin:
		tokens, first = tokens[max(0, slices.IndexFunc(tokens, token.isFilled)):], filled(first)
		if len(tokens) < 3 || len(first) == 0 || !isMargin(tokens[0], first[0], i) {
			return nil
		}
		return tokens[1:]
	}
	return tokens
}

func beforeHash(tokens []token) []token {
	for i := range tokens {
		if tokens[i].kind == hash {
			return tokens[:i]
		}
	}
	return tokens
}

// isMargin reports whether the i-th row's mark is a bullet like the first row's, or counts on from it.
func isMargin(mark, first token, i int) bool {
	countsOn := first.value <= 1 && int(mark.value-first.value) == i
	return mark.kind == first.kind && (mark.kind == symbol || countsOn)
}

// packedRow reads "413" as a row, "413/726/058" as three, and "7 6" as a row with a gap.
func packedRow(tokens []token) (cells []token) {
	if tokens = filled(tokens); len(tokens) > 5 {
		return nil
	}
	if len(tokens) == 2 && tokens[1].at == tokens[0].end()+1 && tokens[1].gap == gapSpace {
		if a, b := len(tokens[0].text), len(tokens[1].text); min(a, b) == 1 && a+b <= 4 && !tokens[0].isHash() {
			return packedRow([]token{{text: tokens[0].text + "_" + tokens[1].text, at: tokens[0].at}})
		}
	}
	for i, t := range tokens {
		n := len([]rune(t.text))
		isNumberRow := i > 0 && n == 2 && t.gap != gapSlash && tally(tokens).words == 0 // "12 15"
		letters := strings.Replace(t.text, "x", "", 1)                                  // which may be the blank among capitals
		isProse := !hasDigit(letters) && letters != strings.ToUpper(letters) && letters != strings.ToLower(letters)
		if n < 2 || n > 16 || n != len([]rune(tokens[0].text)) || isNumberRow || isProse {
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
