package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"taquin/internal/app/stages"
	"taquin/internal/engine/quick"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// largeBoardTime bounds each search on a board that only the quick search takes.
// That proves a board near the goal at once, and most others never.
const largeBoardTime = 500 * time.Millisecond

const limitReached = "the limit on time, nodes or memory was reached"

// Mistake is a move, or a slide, that no optimal solution makes. Its costs are in the game's units.
type Mistake struct {
	Index int // of its first single move in the path, from 0
	// Made began with Tile; Better should have been made, beginning with BetterTile.
	Made, Better     puzzle.Path
	Tile, BetterTile int
	// Distance is the optimal cost before the move. At 0 nothing is better than to stop.
	Distance int
	// After is the optimal cost after the move, and AfterBetter after the better one.
	After, AfterBetter int
	// Wasted is what the move adds to the optimum. Under the usual rules that is always 2.
	Wasted int
}

// Verdict compares a path with optimal play.
type Verdict struct {
	// Optimum and Left are the optimal costs before and after the path, or -1 if not proven.
	Optimum, Left int
	// LowerBound is the greatest cost that every solution is proven to need.
	LowerBound int
	// Mistakes lists the wasted moves in order, but for the first Unjudged moves.
	Mistakes []Mistake
	Unjudged int
	// Stages take the place of Mistakes if the moves are judged by a plan.
	Stages []stages.Judged
	// Reason says why moves are unjudged. TooLarge means that higher limits would not help.
	Reason   string
	TooLarge bool
}

// Judge finds the wasted moves of a legal path from a solvable board. It works
// back from the end, where boards are easiest. The options give the rules, the tables,
// the progress, and the limits on time, nodes and memory for the work as a whole.
func Judge(ctx context.Context, solver *search.Solver, board, goal puzzle.Board, moves puzzle.Path, options search.Options) (Verdict, error) {
	position, err := board.Apply(moves...)
	if err != nil {
		return Verdict{}, err
	}
	game, err := rules.New(options.Rules, goal)
	if err != nil {
		return Verdict{}, err
	}
	o := &oracle{solver: solver, game: game, options: options, large: board.Size().Cells() > grid.MaxCells}
	v := Verdict{Optimum: -1, Left: -1, Unjudged: len(moves)}

	// The optimum matters most, but must not take all the time.
	first, err := o.solve(ctx, board, 2)
	if err != nil {
		return Verdict{}, err
	}
	v.LowerBound = first.LowerBound
	if first.Optimal {
		v.Optimum = first.Cost
	}

	best, err := o.solve(ctx, position, 1)
	if best.Optimal {
		v.Left = best.Cost
	}
	for steps := game.Steps(moves); err == nil && best.Optimal && len(steps) > 0; steps = steps[:len(steps)-1] {
		made, after := steps[len(steps)-1], best.Cost
		back := made.Reversed()
		cost := game.PathCost(position, back)
		position, _ = position.Apply(back...) // they undo legal moves
		if len(best.Moves) > 0 && slices.Equal(game.Steps(best.Moves)[0], back) {
			best.Moves, best.Cost = best.Moves[len(back):], after-cost
		} else {
			best, err = o.solve(ctx, position, 1)
		}
		if err != nil || !best.Optimal {
			break
		}
		v.Unjudged -= len(made)
		if cost+after > best.Cost {
			m := Mistake{Index: v.Unjudged, Made: made, Distance: best.Cost, After: after, Wasted: cost + after - best.Cost}
			v.Mistakes = append(v.Mistakes, m.named(game, position, best.Moves))
		}
	}
	if err != nil {
		return Verdict{}, err
	}
	slices.Reverse(v.Mistakes)
	switch {
	case best.Optimal:
		v.Optimum, v.LowerBound = best.Cost, best.Cost
	case o.large && !quick.Takes(game):
		v.Reason, v.TooLarge = fmt.Sprintf("a %v board is too large to solve with %v", board.Size(), game.Kind), true
	case o.large:
		v.Reason, v.TooLarge = fmt.Sprintf("a %v board is too large to solve optimally, except near the goal", board.Size()), true
	default:
		v.Reason = limitReached
	}
	return v, nil
}

// named adds the tiles, and the better move, given the board before the mistake and its optimal solution.
func (m Mistake) named(game *rules.Game, board puzzle.Board, best puzzle.Path) Mistake {
	tile := func(step puzzle.Path) int {
		cell, _ := board.Size().Neighbour(board.Blank(), step[0])
		return game.Label(board.Tile(cell))
	}
	m.Tile = tile(m.Made)
	if len(best) > 0 {
		m.Better = game.Steps(best)[0]
		m.BetterTile, m.AfterBetter = tile(m.Better), m.Distance-game.PathCost(board, m.Better)
	}
	return m
}

// oracle solves boards optimally out of one allowance of time and nodes.
type oracle struct {
	solver  *search.Solver
	game    *rules.Game
	options search.Options
	large   bool

	elapsed   time.Duration
	generated uint64
}

// solve spends at most one of so many parts of what is left.
func (o *oracle) solve(ctx context.Context, board puzzle.Board, parts int) (search.Result, error) {
	if o.game.IsGoal(board) {
		return search.Result{Moves: puzzle.Path{}, Optimal: true}, nil
	}
	total := o.options.Limits
	if total.Timeout > 0 && o.elapsed >= total.Timeout || total.MaxNodes > 0 && o.generated >= total.MaxNodes {
		return search.Result{}, nil
	}
	if o.large && !quick.Takes(o.game) {
		return search.Result{}, nil // no search takes such a board
	}
	options := search.Options{Rules: o.options.Rules, Partition: o.options.Partition, Kind: o.options.Kind, Progress: o.options.Progress}
	limits := &options.Limits
	limits.MaxMemory = total.MaxMemory
	if total.Timeout > 0 {
		limits.Timeout = (total.Timeout-o.elapsed)/time.Duration(parts) + 1
	}
	if total.MaxNodes > 0 {
		limits.MaxNodes = (total.MaxNodes-o.generated)/uint64(parts) + 1
	}
	if o.large {
		options.Algorithm = search.Quick
		limits.Timeout = min(cmp.Or(limits.Timeout, largeBoardTime), largeBoardTime)
	}
	result, err := o.solver.Solve(ctx, board, o.game.Goal, options)
	o.elapsed += result.Elapsed
	o.generated += result.Generated
	return result, err
}
