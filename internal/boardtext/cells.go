package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"taquin/puzzle"
)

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
		if n := len(way); found.tiles != nil && n > 1 && way[n-1].isEmpty() && way[n-1].gap != way[n-2].gap {
			continue // a comma after cells that spaces part only ends the line
		}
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
	guessed := len(found.tiles) != len(tokens) || len(cells) < len(found.tiles) || hasWideSpace(cells)
	if i := slices.Index(found.tiles, 0); guessed && f.size.Width == 0 && f.hint.b == 0 && width == 0 {
		blank := cells[min(i+min(1, len(found.id)), len(cells)-1)].text
		if len(cells) < len(found.tiles) {
			blank = "an empty cell"
		}
		found.doubt = Errorf(Unread, 0, "%.40s is taken as the blank of a %v board", blank, found.board.Size()).Give("size", "")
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
		suits := fault == nil && f.admits(n, width)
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
		case !suits && (f.size.Width > 0 || !r.isPlainBoard(span)):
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
		found.layout, found.doubt = best, r.doubtOfLayout(cells, f, best)
	case best == TilesOnly:
		err = Errorf(Ambiguous, 0, "these %d numbers may all be tiles, or a board with an id or a length", len(cells)).Give("size", "").Give("layout", rival.String())
	default:
		err = Errorf(Ambiguous, 0, "these %d numbers may have an id before the tiles or a length after them", len(cells)).Give("layout", best.String()).Give("layout", rival.String())
	}
	return found, err
}

// doubtOfLayout returns a warning if a line that only one layout reads could still mean something else.
func (r *Reader) doubtOfLayout(cells []token, f frame, layout Layout) *Error {
	if layout == TilesLength && f.named && cells[0].value == cells[len(cells)-1].value {
		return Errorf(Unread, 0, "the last number is taken as a length, though the first may be an id").Give("layout", "")
	} else if layout != IDTilesLength {
		return nil
	}
	if width, _, uneven := rowWidth(cells); width > 0 && uneven == nil {
		const doubt = "the rows are equally long, but as tiles their numbers repeat or leave gaps, so the first and the last are taken as an id and a length"
		return Errorf(Unread, 0, doubt).Give("alike", "").Give("layout", layout.String())
	}
	width, _, _ := rowWidth(layout.span(cells))
	shapeless := width == 0 && f.size.Width == 0 && f.hint.a == 0
	if shapeless && !f.named && (r.isPlainBoard(IDTiles.span(cells)) || r.isPlainBoard(TilesLength.span(cells))) {
		const doubt = "the first and the last number are taken as an id and a length, though one may be a tile"
		return Errorf(Unread, 0, doubt).Give("size", "").Give("layout", layout.String())
	}
	return nil
}

// isPlainBoard reports whether the cells are the tiles of a board of some size, each once.
func (r *Reader) isPlainBoard(cells []token) bool {
	if len(cells) < 4 || isPrime(len(cells)) {
		return false
	}
	found, err := r.tilesOf(cells, false, false)
	return err == nil && found.labels == nil && !found.unusual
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
