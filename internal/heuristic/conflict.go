package heuristic

import (
	"math/bits"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// linearConflict adds two moves to the Manhattan distance for each tile that
// must leave its home row or column to let others pass (Hansson, Mayer and Yung,
// 1992). The tiles that stay keep their order, so they are at most a longest
// increasing subsequence. Counting pairs in conflict instead would overestimate.
type linearConflict struct {
	manhattan *tileCosts
	// lines holds the rows, then the columns.
	lines []line
	// row and column give the index in lines of each cell's.
	row, column [grid.MaxCells]uint8
}

// line is a row or a column.
type line struct {
	cells []uint8
	// home has bit i set for the tile whose home is cells[i], and is 0 for others.
	home [grid.MaxCells]uint16
}

// LinearConflict returns the Manhattan distance with linear conflicts.
func LinearConflict(goal puzzle.Board) Evaluator {
	size := goal.Size()
	c := &linearConflict{manhattan: everyStep.costs(rules.Usual(goal)), lines: make([]line, size.Height+size.Width)}
	for cell, tile := range goal.Tiles() {
		c.row[cell], c.column[cell] = uint8(cell/size.Width), uint8(size.Height+cell%size.Width)
		for _, l := range []*line{&c.lines[c.row[cell]], &c.lines[c.column[cell]]} {
			if tile != 0 {
				l.home[tile] = 1 << len(l.cells)
			}
			l.cells = append(l.cells, uint8(cell))
		}
	}
	return c
}

// leavers returns how many tiles at home in the line must leave it.
func (l *line) leavers(tiles []uint8) int {
	// Patience sorting, with the tops of the piles as a bit set.
	var members, tops uint16
	for _, cell := range l.cells {
		home := l.home[tiles[cell]]
		above := tops & -home
		tops = tops&^(above&-above) | home
		members |= home
	}
	return bits.OnesCount16(members) - bits.OnesCount16(tops)
}

func (*linearConflict) MemoSize() int { return 0 }

func (c *linearConflict) Evaluate(tiles []uint8, _ []byte) int {
	value := c.manhattan.sum(tiles)
	for i := range c.lines {
		value += 2 * c.lines[i].leavers(tiles)
	}
	return value
}

func (c *linearConflict) Children(parent *Parent, targets []uint8, values []int, _ []byte) {
	tiles, blank := parent.Tiles, parent.Blank
	for i, target := range targets {
		values[i] = parent.Value + c.manhattan.change(parent, target)

		// Only the tile's home line can change, and only if the tile enters or leaves it.
		crossed := &c.row
		if c.row[target] == c.row[blank] {
			crossed = &c.column
		}
		tile := tiles[target]
		l := &c.lines[crossed[target]]
		if l.home[tile] == 0 {
			l = &c.lines[crossed[blank]]
			if l.home[tile] == 0 {
				continue
			}
		}
		before := l.leavers(tiles)
		tiles[blank], tiles[target] = tile, 0
		values[i] += 2 * (l.leavers(tiles) - before)
		tiles[blank], tiles[target] = 0, tile
	}
}
