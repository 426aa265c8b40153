package heuristic

import (
	"encoding/binary"
	"math"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// tileMoves gives the moves that a tile is taken to need to go so many steps, round any walls.
type tileMoves func(steps int) int

var (
	noMoves   tileMoves = func(int) int { return 0 }
	oneMove   tileMoves = func(steps int) int { return min(steps, 1) }
	everyStep tileMoves = func(steps int) int { return steps }
)

// tileCosts gives the cost of each tile in each cell. The blank costs nothing.
type tileCosts [grid.MaxCells][grid.MaxCells]int

// costs prices the way of each tile to the nearest cell where a goal may have it.
func (moves tileMoves) costs(game *rules.Game) *tileCosts {
	var costs tileCosts
	cells, maze := game.Goal.Size().Cells(), game.Maze(game.Goal)
	for tile := 1; tile < cells; tile++ {
		label := game.Label(tile)
		spare := game.Has(rules.OpenCells) && game.HasSpare(label)
		var homes []int
		for cell := range cells {
			wanted := game.Wants(cell)
			if wanted == label || wanted == rules.Any && spare {
				homes = append(homes, cell)
			}
		}
		for cell, steps := range maze.Distances(homes...) {
			costs[tile][cell] = moves(max(steps, 0)) * game.Cost(tile)
		}
	}
	return &costs
}

func (c *tileCosts) sum(tiles []uint8) int {
	sum := 0
	for cell, tile := range tiles {
		sum += c[tile][cell]
	}
	return sum
}

// change returns what the sum gains when the blank goes to target.
func (c *tileCosts) change(parent *Parent, target uint8) int {
	costs := &c[parent.Tiles[target]]
	return costs[parent.Blank] - costs[target]
}

// additive is the sum of whole costs.
type additive struct{ costs *tileCosts }

func (moves tileMoves) sum(goal puzzle.Board) Evaluator {
	return additive{moves.costs(rules.Usual(goal))}
}

// Manhattan sums the rows and columns between each tile and its home.
func Manhattan(goal puzzle.Board) Evaluator { return everyStep.sum(goal) }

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
	costs, width, homes := new(tileCosts), goal.Size().Width, goal.Positions()
	for tile := 1; tile < len(homes); tile++ {
		for cell := range homes {
			rows, columns := cell/width-homes[tile]/width, cell%width-homes[tile]%width
			// Each term is rounded down, so that no error can lift the sum past a whole number.
			costs[tile][cell] = int(euclideanUnit * math.Sqrt(float64(rows*rows+columns*columns)))
		}
	}
	return euclidean{costs}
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
