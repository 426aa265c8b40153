package quick

import (
	"slices"

	"taquin/puzzle"
)

// region is a rectangle of cells; its four bounds are inside it.
type region struct{ left, top, right, bottom int }

func (r region) width() int  { return r.right - r.left + 1 }
func (r region) height() int { return r.bottom - r.top + 1 }
func (r region) cells() int  { return r.width() * r.height() }
func (r region) side() int   { return max(r.width(), r.height()) }

func (r region) contains(s spot) bool {
	return r.left <= column(s) && column(s) <= r.right && r.top <= row(s) && row(s) <= r.bottom
}

// spots yields the region's spots, row by row.
func (r region) spots(yield func(spot) bool) {
	for y := r.top; y <= r.bottom; y++ {
		for x := r.left; x <= r.right; x++ {
			if !yield(spotAt(x, y)) {
				return
			}
		}
	}
}

// span returns the least region that holds two spots.
func span(a, b spot) region {
	return region{min(column(a), column(b)), min(row(a), row(b)), max(column(a), column(b)), max(row(a), row(b))}
}

// line is an outer row or column of a region, in the order in which it is solved.
type line struct {
	tiles  []spot
	inward puzzle.Move
}

// peel splits a region of more than 2x2 cells into a line and the rest. The line
// is a short side that lies far from the blank's home, so any goal will do. It
// starts at the end that is nearer to the blank.
func (r region) peel(blankHome, blank spot) (line, region) {
	edge, rest := r, r
	var inward puzzle.Move
	x, y := column(blankHome), row(blankHome)
	byRow := r.height() >= r.width()
	switch {
	case byRow && y-r.top >= r.bottom-y:
		edge.bottom, rest.top, inward = r.top, r.top+1, puzzle.Down
	case byRow:
		edge.top, rest.bottom, inward = r.bottom, r.bottom-1, puzzle.Up
	case x-r.left >= r.right-x:
		edge.right, rest.left, inward = r.left, r.left+1, puzzle.Right
	default:
		edge.left, rest.right, inward = r.right, r.right-1, puzzle.Left
	}
	tiles := slices.Collect(edge.spots)
	if distance(blank, tiles[len(tiles)-1]) < distance(blank, tiles[0]) {
		slices.Reverse(tiles)
	}
	return line{tiles, inward}, rest
}

// cut splits off the next tiles to place: count of them, or one more, because
// the last two of a line can only go home together.
func (l line) cut(count int) (next, rest line) {
	if len(l.tiles) <= count+1 {
		count = len(l.tiles)
	}
	return line{l.tiles[:count], l.inward}, line{l.tiles[count:], l.inward}
}
