package engine

import (
	"bytes"
	"slices"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// Problem is all that the general searches know of the puzzle: they ask it for
// the moves, their costs, and whether a board is a goal. It is read-only.
//
// It is one concrete type, and its rules are data, so that its methods are inlined.
type Problem struct {
	Grid        *grid.Grid
	Start, Goal puzzle.Board

	order     puzzle.Path
	steps     [grid.MaxCells][]Step
	costs     [32]int // by tile
	unit      bool
	goalTiles []uint8
}

// Step is a move of the blank, and the cell that it reaches.
type Step struct {
	Move   puzzle.Move
	Target uint8
}

// MaxSteps is the most moves that one board has.
const MaxSteps = 4

// NewProblem returns the problem of a board that passes [grid.Check]. Moves are
// tried in the given order. costs gives what it costs to move tile 1, 2 and so
// on, each at least 1; nil stands for 1 each.
func NewProblem(g *grid.Grid, start, goal puzzle.Board, order puzzle.Path, costs []int) *Problem {
	p := &Problem{Grid: g, Start: start, Goal: goal, order: order, unit: true, goalTiles: grid.Tiles(goal)}
	all := make([]Step, 0, MaxSteps*g.Cells())
	for cell := range g.Cells() {
		first := len(all)
		for _, m := range order {
			if target := g.Next[cell][m]; target != grid.Off {
				all = append(all, Step{m, target})
			}
		}
		p.steps[cell], p.costs[cell] = all[first:], 1
	}
	for i, cost := range costs {
		p.costs[i+1], p.unit = cost, p.unit && cost == 1
	}
	return p
}

// Reversed returns the problem of going from the goal to the start.
func (p *Problem) Reversed() *Problem {
	back := *p
	back.Start, back.Goal, back.goalTiles = p.Goal, p.Start, grid.Tiles(p.Start)
	return &back
}

// Order returns the four moves in the order in which they are tried.
func (p *Problem) Order() puzzle.Path { return p.order }

// Steps returns the moves of the blank from a cell, in order.
func (p *Problem) Steps(blank int) []Step { return p.steps[blank] }

// Cost returns the cost of moving a tile.
func (p *Problem) Cost(tile uint8) int { return p.costs[tile&31] }

// GreatestCost returns the cost of the dearest move.
func (p *Problem) GreatestCost() int { return slices.Max(p.costs[:]) }

// UnitCosts reports whether every move costs 1, so that a path's cost is its length.
func (p *Problem) UnitCosts() bool { return p.unit }

// IsGoal reports whether a board, whose blank is in the given cell, is a goal.
func (p *Problem) IsGoal(tiles []uint8, blank int) bool {
	return p.goalTiles[blank] == 0 && bytes.Equal(tiles, p.goalTiles)
}

// PathCost returns the cost of legal moves from the start.
func (p *Problem) PathCost(path puzzle.Path) (cost int) {
	tiles, blank := grid.Tiles(p.Start), uint8(p.Start.Blank())
	for _, m := range path {
		target := p.Grid.Next[blank][m]
		cost += p.Cost(tiles[target])
		tiles[blank], blank = tiles[target], target
	}
	return cost
}

// LeastFeasible returns the least cost from the given one up that a solution can have.
func (p *Problem) LeastFeasible(cost int) int {
	if !p.unit {
		return cost
	}
	// The blank changes its chessboard colour with each move, so all solutions have one parity.
	return cost + (cost+p.Grid.Distance(p.Start.Blank(), p.Goal.Blank()))&1
}
