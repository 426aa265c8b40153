package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"taquin/puzzle"
)

// sizeHint is a size that the text states.
type sizeHint struct {
	a, b    int  // 0 if not stated
	ordered bool // a is the width
	binding bool // the next board must have this size
}

// sizeOf reads "4", "4 4", "4 x 4" and "4x4".
func sizeOf(tokens []token) (sizeHint, bool) {
	parts := filled(tokens)
	n := len(parts)
	if n == 0 || n > 3 || !hasDigit(parts[0].text) {
		return sizeHint{}, false
	} else if n == 1 && parts[0].kind == number {
		return sizeHint{a: int(parts[0].value), binding: true}, true
	}
	size, err := puzzle.ParseSize(strings.Replace(norm.NFKC.String(textOf(parts)), " by ", "x", 1))
	if n == 2 && parts[0].kind == number && parts[1].kind == number {
		size = puzzle.Size{Width: int(parts[0].value), Height: int(parts[1].value)}
		err = size.Validate()
	}
	return sizeHint{size.Width, size.Height, n != 2, true}, err == nil
}

// fits reports whether a size is the stated one, in either order. A lone number may also count the cells or the tiles.
func (h sizeHint) fits(size puzzle.Size) bool {
	if n := h.a + h.b; h.a == 0 || h.b == 0 {
		return n == size.Cells() || n == size.Cells()-1 || n == size.Width && n == size.Height || h.ordered && (h.a == size.Width || h.b == size.Height)
	}
	return h.a == size.Width && h.b == size.Height || h.b == size.Width && h.a == size.Height
}

// frame is what is known of a board apart from its cells.
type frame struct {
	size        puzzle.Size
	hint        sizeHint
	layout      Layout
	named, goal bool
}

// reading is one way to take a block.
type reading struct {
	board         puzzle.Board
	tiles, labels []int
	unusual       bool   // a number is the blank, or 0 is not
	doubt         *Error // the line could as well hold another board
	id            string
	layout        Layout // unless the line left a doubt
	length        *int
}

var errBlankMissing = errors.New("the blank is missing: write it as 0")

// readRows reads rows as one board. It settles which of their empty cells is part of it.
func (r *Reader) readRows(rows []row, f frame) (found reading, err error) {
	if len(rows) > 1 {
		f.layout = TilesOnly
		r.grid = gridCells(r.grid[:0], rows)
		return r.readCells(r.grid, f)
	}
	tokens, cells := rows[0].tokens, filled(rows[0].tokens)
	if len(cells) == 0 {
		return found, errors.New("the row holds no board")
	}
	ways := [][]token{cells}
	from := slices.IndexFunc(tokens, token.isFilled)
	to := len(tokens)
	for tokens[to-1].isEmpty() {
		to--
	}
	// An empty cell is the blank if it is inside, or on the side that has more of them than a frame would.
	if after := len(tokens) - to; to-from == len(cells)+1 && tally(cells).blanks == 0 {
		ways = [][]token{tokens[from:to], cells}
	} else if from > after {
		ways = append(ways, tokens[from-1:to])
	} else if from < after {
		ways = append(ways, tokens[from:to+1])
	}
	if side := int(cells[0].value); side > 1 && len(cells) == side*side+2 && cells[1].value == cells[0].value {
		ways = append(ways, cells[2:]) // "3 3" before the tiles
	}
	for _, way := range ways {
		other, fault := r.readCells(way, f)
		if bare := f; fault != nil && f.named && f.layout.hasID() { // the label is the layout's id
			bare.layout--
			other, fault = r.readCells(way, bare)
		}
		if fault == nil && !other.unusual {
			return other, nil
		} else if fault == nil && found.tiles == nil {
			found = other
		}
		err = cmp.Or(err, fault)
	}
	if found.tiles == nil {
		return found, err
	}
	// A number is the blank. That is a guess if anything else could be: an empty cell, a wide space, an id.
	width, _, _ := rowWidth(cells)
	if i := slices.Index(found.tiles, 0); f.size.Width == 0 && f.hint.b == 0 && width == 0 && (len(found.tiles) != len(tokens) || hasWideSpace(cells)) {
		blank := cells[min(i+min(1, len(found.id)), len(cells)-1)]
		found.doubt = Errorf(Unread, 0, "%.40s is taken as the blank of a %v board", blank.text, found.board.Size()).Give("size", "")
	}
	return found, nil
}

func hasWideSpace(cells []token) bool {
	for i := 2; i < len(cells); i++ {
		if cells[i].at-cells[i-1].end() != cells[1].at-cells[0].end() && cells[i].end()-cells[i-1].end() != cells[1].end()-cells[0].end() {
			return true
		}
	}
	return false
}

// gridCells joins the rows of a grid. A row that is one cell short may have the blank as a gap.
func gridCells(cells []token, rows []row) []token {
	model := slices.MaxFunc(rows, func(a, b row) int { return a.cells + a.words - b.cells - b.words })
	for _, row := range rows {
		start := len(cells)
		if cells = append(cells, filled(row.tokens)...); row.cells+row.words == model.cells+model.words-1 {
			if i := gapIn(row, model.tokens); i >= 0 {
				cells = slices.Insert(cells, start+i, token{kind: symbol})
			} else if row.unsure && row.label.id != "" && !row.label.colon { // what seemed its name is its first cell
				cells = slices.Insert(cells, start, token{kind: word, text: row.label.id})
			}
		}
		for i := start; i < len(cells); i++ {
			if cells[i].gap = gapSpace; i == start {
				cells[i].gap = gapLine
			}
		}
	}
	return cells
}

// gapIn finds the cell that a row lacks: an empty one between separators, or
// spaces where all its other cells stand exactly in line with a full row's.
func gapIn(short row, full []token) int {
	own, model := filled(short.tokens), filled(full)
	if !slices.ContainsFunc(model[1:], func(t token) bool { return t.gap == gapSpace }) {
		for i, t := range short.tokens[:min(len(short.tokens), len(full))] {
			if t.isEmpty() && !full[i].isEmpty() {
				return len(filled(full[:i]))
			}
		}
	}
	inLine := func(a, b token) bool { return a.at == b.at || a.end() == b.end() }
	i := 0
	for i < len(own) && inLine(own[i], model[i]) {
		i++
	}
	if !slices.EqualFunc(own[i:], model[i+1:], inLine) || short.end <= int(model[i].at) || i > 0 && own[i-1].end() >= model[i].at {
		return -1
	}
	return i
}

// readCells reads a board under the layout that fits best. If none gives a board, the error is from the one that came nearest.
func (r *Reader) readCells(cells []token, f frame) (found reading, err error) {
	const (
		sized    = 1 + iota // the count suits, the tiles do not
		labelled            // they are no permutation
		unusual
		untidy // the separators or a label disagree with it
		complete
	)
	if f.layout != AutoLayout || len(cells) == 0 {
		return r.readLayout(cells, f, f.layout)
	}
	best, rival, bestFit := TilesOnly, AutoLayout, -1
	for layout := TilesOnly; layout <= IDTilesLength; layout++ {
		span := layout.span(cells)
		width, tidy, fault := rowWidth(span)
		n, fit := len(span), complete
		suits := n >= 4 && fault == nil && (n == f.size.Cells() || f.size.Width == 0 && (width > 0 || isSquare(n) && !(f.hint.binding && f.hint.a*f.hint.b > 0) || n == f.hint.a*f.hint.b))
		if !suits && layout != TilesOnly {
			continue
		}
		if layout == TilesOnly && suits && tidy {
			if found, err = r.readLayout(cells, f, layout); err == nil && (!found.unusual || width > 0 || n == f.hint.a*f.hint.b) {
				found.layout = layout
				return found, nil
			}
		}
		switch tiles, notTiles := r.tilesOf(span, f.goal, true); {
		case !suits && (notTiles != nil || tiles.unusual || tiles.labels != nil || n < 4 || f.size.Width > 0 || isPrime(n)):
			fit = 0
		case notTiles != nil:
			fit = sized
		case tiles.labels != nil:
			fit = labelled
		case tiles.unusual:
			fit = unusual
		case !tidy || f.named && layout.hasID() && layout != r.layout:
			fit = untidy
		}
		if fit > bestFit {
			best, rival, bestFit = layout, AutoLayout, fit
		} else if fit == bestFit {
			if rival = layout; layout == r.layout {
				best, rival = layout, best
			}
		}
	}
	switch found, err = r.readLayout(cells, f, best); {
	case bestFit <= sized || best == r.layout:
	case rival == AutoLayout:
		if found.layout = best; f.named && best == TilesLength && cells[0].value == cells[len(cells)-1].value {
			found.doubt = Errorf(Unread, 0, "the last number is taken as a length, though the first may be an id").Give("layout", "")
		} else if width, _, uneven := rowWidth(cells); best == IDTilesLength && width > 0 && uneven == nil {
			found.doubt = Errorf(Unread, 0, "the rows are equally long, but as tiles their numbers repeat or leave gaps, so the first and the last are taken as an id and a length").Give("alike", "").Give("layout", best.String())
		}
	case best == TilesOnly:
		err = Errorf(Ambiguous, 0, "these %d numbers may all be tiles, or a board with an id or a length", len(cells)).Give("size", "").Give("layout", rival.String())
	default:
		err = Errorf(Ambiguous, 0, "these %d numbers may have an id before the tiles or a length after them", len(cells)).Give("layout", best.String()).Give("layout", rival.String())
	}
	return found, err
}

func (r *Reader) readLayout(cells []token, f frame, layout Layout) (found reading, err error) {
	span := layout.span(cells)
	if len(span) == 0 {
		return found, fmt.Errorf("the line does not have the layout %v", layout)
	}
	size, err := shapeOf(span, f)
	if err != nil {
		return found, err
	}
	if found, err = r.tilesOf(span, f.goal, size.Width == size.Height || size == f.size || f.hint.fits(size)); err != nil {
		return found, err
	}
	if layout.hasID() && cells[0].kind != symbol { // which is a list's bullet
		found.id = strings.TrimSuffix(cells[0].text, ".")
	}
	if layout.hasLength() {
		found.length = new(int(cells[len(cells)-1].value))
	}
	found.board, err = puzzle.NewBoard(size, found.tiles)
	return found, err
}

// rowWidth returns the width that the separators show, or 0. They are untidy
// if they differ and yet show none.
func rowWidth(cells []token) (width int, tidy bool, err error) {
	var uses [gapLine + 1]int
	rowEnd := gapSpace
	for i := 1; i < len(cells); i++ {
		uses[cells[i].gap]++
		rowEnd = max(rowEnd, cells[i].gap)
	}
	if uses[rowEnd] >= len(cells)-1 {
		return 0, true, nil
	}
	for g := gapSpace; rowEnd < gapSlash && g < gapSlash; g++ { // "1,2,3 4,5,6 7,8,0": the rarer one ends a row
		if uses[g] > 0 && uses[g] < uses[rowEnd] {
			rowEnd = g
		}
	}
	for i, row, start := 1, 1, 0; i <= len(cells); i++ {
		if i < len(cells) && cells[i].gap != rowEnd {
			continue
		}
		if width = cmp.Or(width, i); i-start != width && (rowEnd < gapPipe || rowEnd == gapWrap) {
			return 0, rowEnd == gapWrap, nil
		} else if i-start != width {
			err = fmt.Errorf("rows differ in length: row 1 has %d and row %d has %d", width, row, i-start)
			if tally(cells).blanks == 0 {
				err = fmt.Errorf("%w, and %w", err, errBlankMissing)
			}
			return 0, false, err
		}
		row, start = row+1, i
	}
	return width, true, nil
}

// shapeOf returns the size that the rows show, or else the stated one, or else a square one.
func shapeOf(cells []token, f frame) (size puzzle.Size, err error) {
	n, hint := len(cells), f.hint
	width, _, err := rowWidth(cells)
	stated := puzzle.Size{Width: cmp.Or(hint.a, hint.b), Height: cmp.Or(hint.b, hint.a)}
	if width > 0 && cells[width].gap == gapWrap && width*width != n { // a long list may be wrapped anywhere
		if f.size.Width > 0 || hint.ordered && hint.a*hint.b == n {
			width = 0
		} else if isSquare(n) {
			err = Errorf(Ambiguous, 0, "the list may be a %dx%d board or a square one wrapped over lines", width, n/width).Give("size", "")
		}
	}
	lacksBlank := func() bool {
		return !slices.ContainsFunc(cells, func(t token) bool { return t.value == 0 || int(t.value) > n })
	}
	switch {
	case n > maxCells:
		err = Errorf(TooLarge, 0, "%d tiles are more than the largest board has, %dx%[2]d", n, puzzle.MaxSide)
	case err != nil:
	case width > 0:
		if size = (puzzle.Size{Width: width, Height: n / width}); f.size.Width > 0 && size != f.size {
			err = fmt.Errorf("the rows show a %v board, but %v (columns x rows) is wanted", size, f.size)
		} else if f.size.Width == 0 && hint.binding && !hint.fits(size) {
			err = fmt.Errorf("the rows show a %v board, but its size is given as %v", size, stated)
		}
	case f.size.Width > 0:
		size = f.size
	case hint.a*hint.b == n || hint.a*hint.b > 0 && hint.binding:
		if size = stated; !hint.ordered && hint.a != hint.b && size.Cells() == n {
			err = Errorf(Ambiguous, 0, "the size may mean columns or rows first").Give("size", size.String()).Give("size", fmt.Sprintf("%dx%d", hint.b, hint.a))
		}
	case isSquare(n):
		size = puzzle.Size{Width: root(n), Height: root(n)}
	case isSquare(n+1) && n > 3 && lacksBlank():
		err = errBlankMissing
	case n < 4:
		err = fmt.Errorf("a board has at least 4 cells, and this has %d", n)
	case isPrime(n):
		err = fmt.Errorf("%d numbers make no board of any size, with or without an id and a length", n)
	default:
		err = Errorf(Ambiguous, 0, "%d numbers without / between the rows do not show the board's shape", n).Give("size", "as columns x rows")
	}
	if err == nil && size.Cells() == n+1 && lacksBlank() {
		err = errBlankMissing
	} else if err == nil && size.Cells() != n {
		err = fmt.Errorf("a %v board has %d cells, but %d are given", size, size.Cells(), n)
	}
	return size, err
}

func root(n int) int      { return int(math.Sqrt(float64(n))) }
func isSquare(n int) bool { return n >= 4 && root(n)*root(n) == n }
func isPrime(n int) bool  { return big.NewInt(int64(n)).ProbablyPrime(0) }
