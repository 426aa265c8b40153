package heuristic

import (
	"encoding/binary"
	"math"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// tileCosts gives the cost of each tile in each cell. The blank costs nothing.
type tileCosts [grid.MaxCells][grid.MaxCells]int32

// newTileCosts prices a tile by how many rows and columns it is from home.
func newTileCosts(goal puzzle.Board, moves func(rows, columns int) int) *tileCosts {
	var costs tileCosts
	width := goal.Size().Width
	for tile, home := range goal.Positions() {
		if tile == 0 {
			continue
		}
		for cell := range goal.Size().Cells() {
			rows, columns := cell/width-home/width, cell%width-home%width
			costs[tile][cell] = int32(moves(max(rows, -rows), max(columns, -columns)))
		}
	}
	return &costs
}

func (c *tileCosts) sum(tiles []uint8) int {
	sum := 0
	for cell, tile := range tiles {
		sum += int(c[tile][cell])
	}
	return sum
}

// change returns what the sum gains when the blank goes to target.
func (c *tileCosts) change(parent *Parent, target uint8) int {
	costs := &c[parent.Tiles[target]]
	return int(costs[parent.Blank] - costs[target])
}

// additive is the sum of whole costs.
type additive struct{ costs *tileCosts }

// Misplaced counts the tiles that are not at home.
func Misplaced(goal puzzle.Board) Evaluator {
	return additive{newTileCosts(goal, func(rows, columns int) int { return min(rows+columns, 1) })}
}

// Manhattan sums the rows and columns between each tile and its home.
func Manhattan(goal puzzle.Board) Evaluator { return additive{manhattanCosts(goal)} }

func manhattanCosts(goal puzzle.Board) *tileCosts {
	return newTileCosts(goal, func(rows, columns int) int { return rows + columns })
}

func (additive) MemoSize() int { return 0 }

func (a additive) Evaluate(tiles []uint8, _ []byte) int { return a.costs.sum(tiles) }

func (a additive) Children(parent *Parent, targets []uint8, values []int, _ []byte) {
	for i, target := range targets {
		values[i] = parent.Value + a.costs.change(parent, target)
	}
}

// euclideanUnit is one cell in fixed point. The greatest sum, on 2x12, fits in 31 bits.
const euclideanUnit = 1 << 23

// euclidean keeps the sum in fixed point as its memo.
type euclidean struct{ costs *tileCosts }

// Euclidean sums the straight distances between each tile and its home, and rounds up.
func Euclidean(goal puzzle.Board) Evaluator {
	// Each term is rounded down, so that no error can lift the sum past a whole number.
	return euclidean{newTileCosts(goal, func(rows, columns int) int {
		return int(euclideanUnit * math.Sqrt(float64(rows*rows+columns*columns)))
	})}
}

func (euclidean) MemoSize() int { return 4 }

func (e euclidean) Evaluate(tiles []uint8, memo []byte) int {
	return e.record(e.costs.sum(tiles), memo)
}

func (e euclidean) Children(parent *Parent, targets []uint8, values []int, memos []byte) {
	sum := int(binary.LittleEndian.Uint32(parent.Memo))
	for i, target := range targets {
		values[i] = e.record(sum+e.costs.change(parent, target), memos[4*i:])
	}
}

func (euclidean) record(sum int, memo []byte) int {
	binary.LittleEndian.PutUint32(memo, uint32(sum))
	return (sum + euclideanUnit - 1) / euclideanUnit
}
