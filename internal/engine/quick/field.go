package quick

import (
	"taquin/internal/engine/quick/anytime"
	"taquin/puzzle"
)

// A spot is a cell in a grid of fixed width with a wall all round, so that a
// move is one addition and the difference of two spots is their displacement.
// A tile is named by the spot of its home; 0, which is in the wall, is the blank.
type spot = uint16

const (
	stride = 2 * puzzle.MaxSide
	spots  = stride * stride
	// mask changes no spot, but lets the compiler drop bounds checks.
	mask = spots - 1
)

func spotAt(x, y int) spot { return spot((y+1)*stride + x + 1) }

func row(s spot) int    { return int(s/stride) - 1 }
func column(s spot) int { return int(s%stride) - 1 }

func abs(n int) int { return max(n, -n) }

func distance(a, b spot) int { return abs(row(a)-row(b)) + abs(column(a)-column(b)) }

// step returns the neighbour of s in the direction of m.
func step(s spot, m puzzle.Move) spot {
	const offsets = (spots - stride) | (spots-1)<<16 | 1<<32 | stride<<48
	return (s + spot(uint64(offsets)>>(m%4*16))) & mask
}

// field is a board that is changed in place, with the moves made so far.
type field struct {
	tile [spots]spot // the tile on each spot
	at   [spots]spot // the spot of each tile
	open [spots]bool // where the blank may go

	blank, blankHome spot
	whole            region
	path             puzzle.Path
}

func newField(board, goal puzzle.Board) *field {
	size := board.Size()
	spotOf := func(cell int) spot { return spotAt(cell%size.Width, cell/size.Width) }
	f := &field{
		blank:     spotOf(board.Blank()),
		blankHome: spotOf(goal.Blank()),
		whole:     region{right: size.Width - 1, bottom: size.Height - 1},
	}
	homes := goal.Positions()
	for cell, tile := range board.Tiles() {
		if tile != 0 {
			f.tile[spotOf(cell)], f.at[spotOf(homes[tile])] = spotOf(homes[tile]), spotOf(cell)
		}
	}
	f.restart()
	return f
}

// restart takes back every move and opens the whole board.
func (f *field) restart() {
	f.rewind(0)
	for s := range f.whole.spots {
		f.open[s] = true
	}
}

// slide moves the blank without recording the move.
func (f *field) slide(m puzzle.Move) {
	from := step(f.blank, m)
	tile := f.tile[from&mask]
	f.tile[f.blank&mask], f.at[tile&mask] = tile, f.blank
	f.tile[from&mask], f.blank = 0, from
}

func (f *field) play(moves ...puzzle.Move) {
	for _, m := range moves {
		f.slide(m)
	}
	f.path = append(f.path, moves...)
}

// rewind takes back moves until length are left.
func (f *field) rewind(length int) {
	for i := len(f.path) - 1; i >= length; i-- {
		f.slide(f.path[i].Opposite())
	}
	f.path = f.path[:length]
}

// tilesOf returns the tiles whose home is in a region.
func (f *field) tilesOf(r region) []spot {
	tiles := make([]spot, 0, r.cells())
	for s := range r.spots {
		if s != f.blankHome {
			tiles = append(tiles, s)
		}
	}
	return tiles
}

// away counts the tiles that are not at home.
func (f *field) away(tiles []spot) int {
	count := 0
	for _, tile := range tiles {
		if f.at[tile] != tile {
			count++
		}
	}
	return count
}

// freeze keeps the blank away from tiles that are at home.
func (f *field) freeze(tiles []spot) {
	for _, tile := range tiles {
		f.open[tile] = false
	}
}

// A board's hash is the sum of tileKey times spotKey over its tiles.
func spotKey(s spot) uint64    { return anytime.Mix(uint64(s)) }
func tileKey(tile spot) uint64 { return anytime.Mix(spots+uint64(tile)) | 1 }
