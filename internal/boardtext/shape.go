package boardtext

import (
	"cmp"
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

// admits reports whether so many cells, in rows of a width or 0, have a shape.
func (f frame) admits(n, width int) bool {
	if f.size.Width > 0 {
		return n == f.size.Cells()
	}
	stated := f.hint.a * f.hint.b
	return n >= 4 && (width > 0 || n == stated || isSquare(n) && !(f.hint.binding && stated > 0))
}

func goalFrame(size puzzle.Size) frame { return frame{size: size, layout: TilesOnly, goal: true} }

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
