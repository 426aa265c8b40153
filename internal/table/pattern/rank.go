package pattern

import (
	"math/bits"

	"taquin/internal/grid"
)

// The rank of an order of the tiles 0 to k-1 is the sum, over each tile t, of t!
// times the number of smaller tiles that come after it. The goal has rank 0.
//
// Two properties make this numbering fast. When one tile passes another, the rank
// changes by an amount that depends on those two tiles alone, so a search needs
// only the board to update it. And the 24 ranks that share rank/24 differ only in
// the order of tiles 0 to 3, so a move maps such a word of 24 entries onto one
// other word, and the builder can work on whole words.

// MaxPassed is the most cells that lie, row by row, between the ends of a move.
const MaxPassed = 4

// Rank returns the rank of an order of the tiles 0 to len(order)-1.
func Rank(order []uint8) int {
	rank := 0
	var before uint
	for _, tile := range order {
		smallerBefore := bits.OnesCount(before & (1<<tile - 1))
		rank += (int(tile) - smallerBefore) * factorial(int(tile))
		before |= 1 << tile
	}
	return rank
}

// unrank fills order with the order of the given rank.
func unrank(rank int, order []uint8) {
	for tile := range order {
		place := tile - rank/factorial(tile)%(tile+1)
		copy(order[place+1:tile+1], order[place:tile])
		order[place] = uint8(tile)
	}
}

// Pass returns the change in rank when tile goes from just before other to just
// after it. Going the other way changes it by the negative.
func Pass(tile, other int) int {
	if tile > other {
		return -factorial(tile)
	}
	return factorial(other)
}

// Locate returns the cells and the rank of a board's tiles, which are listed in the
// pattern's order. frame turns the board's cells into the pattern's.
func Locate(tiles []uint8, cellOf *[32]uint8, frame *[grid.MaxCells]uint8) (cells grid.Set, rank int) {
	weight := 1
	for i, tile := range tiles {
		cell := frame[cellOf[tile&31]] & 31
		rank += weight * (cells >> cell).Len()
		weight *= i + 1
		cells |= 1 << cell
	}
	return cells, rank
}
