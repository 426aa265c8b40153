package engine

import (
	"bytes"
	"slices"

	"taquin/internal/engine/prune"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// Problem is all that the general searches know of the puzzle: they ask it for
// the moves, their costs, and whether a board is a goal. It is read-only.
//
// It is one concrete type, and its rules are data, so that its methods are inlined.
type Problem struct {
	Grid *grid.Grid
	Game *rules.Game
	// Goal is one of the goals.
	Start, Goal puzzle.Board

	order     puzzle.Path
	steps     [][]Step // by cell
	costs     [32]int  // by tile
	goalTiles []uint8
	// accepts has a bit for each tile that a goal may have in a cell. It is nil if there is one goal.
	accepts []uint32
}

// Step is a move of the blank, and the cell that it reaches. A slide may take it several cells.
type Step struct {
	Move   puzzle.Move
	Target uint8
}

// MaxSteps is the most moves that one board has: the slides of a 2x12 board.
const MaxSteps = 12

// NewProblem returns the problem of a board that passes [grid.Check]. Moves are tried in the given order.
func NewProblem(g *grid.Grid, start puzzle.Board, game *rules.Game, order puzzle.Path) *Problem {
	g = g.Within(game.Free())
	p := &Problem{Grid: g, Game: game, Start: start, Goal: game.Goal, order: order, goalTiles: grid.Tiles(game.Goal)}
	p.steps = make([][]Step, g.Cells())
	all := make([]Step, 0, len(order)*g.Cells())
	for cell := range g.Cells() {
		first := len(all)
		for _, m := range order {
			for target := g.Next[cell][m]; target != grid.Off; target = g.Next[target][m] {
				all = append(all, Step{m, target})
				if !p.Slides() {
					break
				}
			}
		}
		p.steps[cell], p.costs[cell] = all[first:], game.Cost(cell)
	}
	if game.Has(rules.OpenCells | rules.AlikeTiles) {
		p.accepts = make([]uint32, g.Cells())
		for cell := range g.Cells() {
			for tile := range g.Cells() {
				if game.Accepts(cell, tile) {
					p.accepts[cell] |= 1 << tile
				}
			}
		}
	}
	return p
}

// BareProblem returns a problem of any size that has only Game, Start, Goal and Order, for an engine that makes its own moves.
func BareProblem(start, goal puzzle.Board, game *rules.Game, order puzzle.Path) *Problem {
	return &Problem{Game: game, Start: start, Goal: goal, order: order}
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

// Slides reports whether a step may move several tiles.
func (p *Problem) Slides() bool { return p.Game.Has(rules.Slides) }

// Cost returns the cost of moving a tile.
func (p *Problem) Cost(tile uint8) int { return p.costs[tile&31] }

// GreatestCost returns the cost of the dearest move.
func (p *Problem) GreatestCost() int { return slices.Max(p.costs[:]) }

// UnitCosts reports whether every step costs 1.
func (p *Problem) UnitCosts() bool { return !p.Game.Has(rules.Costs) }

// IsUsual reports whether the rules are the usual ones.
func (p *Problem) IsUsual() bool { return p.Game.Kind == 0 }

// MayEndIn is false only for a cell in which no goal has its blank.
func (p *Problem) MayEndIn(blank int) bool { return p.goalTiles[blank] == 0 || p.accepts != nil }

// IsGoal reports whether a board, whose blank is in the given cell, is a goal.
func (p *Problem) IsGoal(tiles []uint8, blank int) bool {
	if p.accepts == nil {
		return p.goalTiles[blank] == 0 && bytes.Equal(tiles, p.goalTiles)
	}
	for cell, tile := range tiles {
		if p.accepts[cell]>>tile&1 == 0 {
			return false
		}
	}
	return true
}

// Automaton returns the strongest that the rules allow. If every path is wanted, it forbids only those that turn back.
func (p *Problem) Automaton(everyPath bool) *prune.Automaton {
	switch {
	case p.Slides():
		return prune.Turns()
	case everyPath || p.Game.Has(rules.Costs|rules.Walls): // a duplicate path may move other tiles, which may be dearer or locked
		return prune.Parent()
	}
	return prune.Duplicates()
}

// AppendMoves appends the single moves that take the blank along a row or column.
func (p *Problem) AppendMoves(path puzzle.Path, m puzzle.Move, from, to int) puzzle.Path {
	for range p.Grid.Distance(from, to) {
		path = append(path, m)
	}
	return path
}

// PathCost returns the cost of legal moves from the start.
func (p *Problem) PathCost(path puzzle.Path) int { return p.Game.PathCost(p.Start, path) }

// LeastFeasible returns the least cost from the given one up that a solution can have.
func (p *Problem) LeastFeasible(cost int) int {
	if !p.IsUsual() {
		return cost
	}
	// The blank changes its chessboard colour with each move, so all solutions have one parity.
	return cost + (cost+p.Grid.Distance(p.Start.Blank(), p.Goal.Blank()))&1
}

// Unbounded is a cost beyond all others.
const Unbounded = 1 << 60

// CostLimit returns the most units that a depth limit, which may be 0 for none, lets a solution cost.
func (p *Problem) CostLimit(depth int) int {
	if depth <= 0 || depth >= Unbounded/p.Game.Scale {
		return Unbounded
	}
	return depth * p.Game.Scale
}

// BeyondLimit returns the error of a search that has tried everything within a cost.
func (p *Problem) BeyondLimit(cost int) error {
	if p.UnitCosts() {
		return DepthLimit(cost)
	}
	return Limitf("no solution lies within the depth limit, a cost of %s", rules.Exact(cost, p.Game.Scale))
}
