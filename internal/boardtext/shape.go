package boardtext

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"taquin/puzzle"
)

// frame is what is known of a board apart from its cells.
type frame struct {
	size   puzzle.Size
	hint   sizeHint
	layout Layout
	named  bool // it has an id already
	goal   bool
}

// reading is one way to take a block.
type reading struct {
	board  puzzle.Board
	id     string
	length int
	labels []int
}

// span returns the cells that a layout takes for tiles.
func (l Layout) span(cells []token) ([]token, bool) {
	if l == TilesLength || l == IDTilesLength {
		if len(cells) < 2 || cells[len(cells)-1].kind != number {
			return nil, false
		}
		cells = cells[:len(cells)-1]
	}
	if l.hasID() {
		if len(cells) < 2 || cells[0].kind == empty {
			return nil, false
		}
		cells = cells[1:]
	}
	return cells, true
}

func (l Layout) hasID() bool { return l == IDTiles || l == IDTilesLength }

// readLayouts reads cells that hold no word, with or without an id and a length.
func (p *parser) readLayouts(cells []token, f frame) (reading, error) {
	layout := f.layout
	if slices.ContainsFunc(cells[1:], func(t token) bool { return t.gap == gapLine }) {
		layout = TilesOnly
	} else if layout == AutoLayout {
		var err error
		if layout, err = p.chooseLayout(cells, f); err != nil {
			return reading{}, err
		}
	} else if f.named && layout.hasID() { // the id came as a label
		layout = map[Layout]Layout{IDTiles: TilesOnly, IDTilesLength: TilesLength}[layout]
	}
	tiles, ok := layout.span(cells)
	if !ok {
		return reading{}, fmt.Errorf("the line does not have the layout %v", layout)
	}
	found := reading{length: -1}
	if first := cells[0]; layout.hasID() && first.text != "-" && first.text != "*" {
		found.id = strings.TrimSuffix(first.text, ".")
	}
	if layout == TilesLength || layout == IDTilesLength {
		found.length = int(cells[len(cells)-1].value)
	}
	size, stated, err := shapeOf(tiles, f)
	if err != nil {
		return found, err
	}
	// Where the count can be trusted, it may stand for the blank: 16 among 1 to 16.
	countIsBlank := (stated || size.Width == size.Height) && !slices.ContainsFunc(tiles, func(t token) bool { return t.value == 0 })
	p.tiles = p.tiles[:0]
	for i := range tiles {
		tile := int(tiles[i].value)
		if tile == math.MaxInt32 {
			return found, notATile(tiles[i])
		}
		if countIsBlank && tile == len(tiles) {
			tile = 0
		}
		p.tiles = append(p.tiles, tile)
	}
	found.board, err = puzzle.NewBoard(size, p.tiles)
	if err != nil && len(tiles) == size.Cells() {
		if labels := p.labelsOf(tiles, f.goal); labels != nil {
			found.labels = labels
			found.board, err = puzzle.NewBoard(size, numbered(labels))
		}
	}
	for i := 0; err != nil && len(tiles) == size.Cells() && i < len(tiles) && p.tiles[i] < len(tiles); i++ {
		if slices.Contains(p.tiles[:i], p.tiles[i]) {
			missing := 0
			for slices.Contains(p.tiles, missing) {
				missing++
			}
			return found, &RepeatedTileError{Tile: p.tiles[i], Missing: missing}
		}
	}
	return found, err
}

// chooseLayout returns the layout that fits best. If none gives a board, it
// is the one under which the fault is best explained.
func (p *parser) chooseLayout(cells []token, f frame) (Layout, error) {
	const (
		sized    = 1 + iota // the count suits, the tiles do not
		unusual             // the count stands for the blank
		untidy              // the separators disagree with it
		complete            // nothing speaks against it
	)
	best, rival, bestFit := TilesOnly, AutoLayout, 0
	for layout := TilesOnly; layout <= IDTilesLength; layout++ {
		tiles, ok := layout.span(cells)
		if !ok || len(tiles) < 4 {
			continue
		}
		width, tidy, err := rowWidth(tiles)
		n, fit := len(tiles), 0
		suits := n == f.size.Cells() || f.size.Width == 0 && (width > 0 || isSquare(n) || n == f.hint.a*f.hint.b)
		if err != nil || !suits && (layout != TilesOnly || f.size.Width > 0 || isPrime(n)) {
			continue
		}
		switch isPermutation, hasBlank := p.isPermutation(tiles); {
		case !isPermutation && suits:
			fit = sized
		case !isPermutation:
			continue
		case !hasBlank:
			fit = unusual
		case !tidy || f.named && layout.hasID():
			fit = untidy
		default:
			fit = complete
		}
		if fit > bestFit {
			best, rival, bestFit = layout, AutoLayout, fit
		} else if fit == bestFit {
			if rival = layout; layout == p.layout {
				best, rival = layout, best
			}
		}
		if fit == complete && suits && layout == TilesOnly {
			break
		}
	}
	switch {
	case bestFit <= sized:
	case rival == AutoLayout:
		p.layout = best
	case best == p.layout:
	case best == TilesOnly:
		return best, Errorf(Ambiguous, 0, "these %d numbers may all be tiles, or a board with an id or a length", len(cells)).Give("size", "").Give("layout", rival.String())
	default:
		return best, Errorf(Ambiguous, 0, "these %d numbers may have an id before the tiles or a length after them", len(cells)).Give("layout", best.String()).Give("layout", rival.String())
	}
	return best, nil
}

func (p *parser) isPermutation(tiles []token) (ok, hasBlank bool) {
	p.seen.clear()
	for i := range tiles {
		if int(tiles[i].value) > len(tiles) || !p.seen.add(tiles[i].value) {
			return false, false
		}
	}
	hasBlank = p.seen.has(0)
	return hasBlank != p.seen.has(int32(len(tiles))), hasBlank
}

// rowWidth returns the width that the separators show, or 0. They are untidy
// if they differ and yet show none.
func rowWidth(tiles []token) (width int, tidy bool, err error) {
	var uses [gapLine + 1]int
	strongest := gapSpace
	for i := 1; i < len(tiles); i++ {
		uses[tiles[i].gap]++
		strongest = max(strongest, tiles[i].gap)
	}
	if uses[strongest] >= len(tiles)-1 {
		return 0, true, nil
	}
	rowEnd := strongest
	if strongest < gapSlash { // "1,2,3 4,5,6 7,8,0": the rarer one ends a row
		for g := range strongest {
			if uses[g] > 0 && uses[g] < uses[rowEnd] {
				rowEnd = g
			}
		}
	}
	row, start := 1, 0
	for i := 1; i <= len(tiles); i++ {
		if i < len(tiles) && tiles[i].gap != rowEnd {
			continue
		}
		if row == 1 {
			width = i
		} else if i-start != width {
			if rowEnd < gapPipe || rowEnd == gapWrap {
				return 0, rowEnd == gapWrap, nil
			}
			return 0, false, unequalRows(tiles, row, i-start, width)
		}
		row, start = row+1, i
	}
	return width, true, nil
}

func unequalRows(tiles []token, row, cells, width int) error {
	advice := ""
	if !slices.ContainsFunc(tiles, func(t token) bool { return t.value == 0 }) {
		advice = ", and the blank is missing: write it as 0"
	}
	return fmt.Errorf("rows differ in length: row 1 has %d and row %d has %d%s", width, row, cells, advice)
}

// shapeOf returns a board's size, and whether more than the tiles vouch for it.
func shapeOf(tiles []token, f frame) (size puzzle.Size, stated bool, err error) {
	n := len(tiles)
	if n > maxCells {
		return size, false, fmt.Errorf("%d tiles are more than the largest board has, %dx%[2]d", n, puzzle.MaxSide)
	}
	width, _, err := rowWidth(tiles)
	if err != nil {
		return size, false, err
	}
	hint := f.hint
	if width > 0 && tiles[width].gap == gapWrap && width*width != n {
		// A long list may be wrapped anywhere.
		if f.size.Width > 0 || hint.ordered && hint.a*hint.b == n {
			width = 0
		} else if isSquare(n) {
			return size, false, Errorf(Ambiguous, 0, "the list may be a %dx%d board or a square one wrapped over lines", width, n/width).Give("size", "")
		}
	}
	switch {
	case width > 0:
		size = puzzle.Size{Width: width, Height: n / width}
		if f.size.Width > 0 && size != f.size {
			return size, false, fmt.Errorf("the rows show a %v board, but %v (columns x rows) is wanted", size, f.size)
		}
		want, stated := hint.sizeFor(width)
		if f.size.Width == 0 && hint.binding && want != size && (stated || hint.a > 0 && hint.b > 0) {
			if !stated {
				want = puzzle.Size{Width: hint.a, Height: hint.b}
			}
			return size, false, fmt.Errorf("the rows show a %v board, but its size is given as %v", size, want)
		}
		return size, want == size || f.size == size, nil
	case f.size.Width > 0:
		size = f.size
	case hint.a > 0 && hint.b > 0 && (hint.a*hint.b == n || hint.binding):
		if size = (puzzle.Size{Width: hint.a, Height: hint.b}); !hint.ordered && hint.a != hint.b && size.Cells() == n {
			return size, false, Errorf(Ambiguous, 0, "the size may mean columns or rows first").Give("size", size.String()).Give("size", fmt.Sprintf("%dx%d", hint.b, hint.a))
		}
	case isSquare(n):
		side := int(math.Sqrt(float64(n)))
		return puzzle.Size{Width: side, Height: side}, false, nil
	case lacksOnlyBlank(tiles) && isSquare(n+1):
		return size, false, errBlankMissing
	case n < 4:
		return size, false, fmt.Errorf("a board has at least 4 cells, and this has %d", n)
	case isPrime(n):
		return size, false, fmt.Errorf("%d numbers make no board of any size, with or without an id and a length", n)
	default:
		return size, false, Errorf(Ambiguous, 0, "%d numbers without / between the rows do not show the board's shape", n).Give("size", "as columns x rows")
	}
	if size.Cells() == n+1 && lacksOnlyBlank(tiles) {
		err = errBlankMissing
	}
	return size, true, err
}

var errBlankMissing = errors.New("the blank is missing: write it as 0")

func lacksOnlyBlank(tiles []token) bool {
	return !slices.ContainsFunc(tiles, func(t token) bool { return t.value == 0 || int(t.value) > len(tiles) })
}

func isSquare(n int) bool {
	side := int(math.Sqrt(float64(n)))
	return n >= 4 && side*side == n
}

func isPrime(n int) bool {
	for d := 2; d*d <= n; d++ {
		if n%d == 0 {
			return false
		}
	}
	return true
}

// labelsOf returns the cells as written, if the options allow them to be no permutation.
func (p *parser) labelsOf(cells []token, goal bool) (labels []int) {
	uses := map[int]int{}
	for _, t := range cells {
		label := int(t.value)
		if t.text == "*" && goal && p.options.OpenCells {
			label = OpenCell
		}
		labels = append(labels, label)
		if uses[label]++; !p.options.Alike && label > 0 && (uses[label] > 1 || label >= len(cells)) {
			return nil
		}
	}
	if uses[OpenCell] == 1 && uses[0] == 0 {
		labels[slices.Index(labels, OpenCell)] = 0
	} else if uses[0] > 1 || uses[0]+uses[OpenCell] == 0 || uses[OpenCell] == 1 {
		return nil
	}
	return labels
}
