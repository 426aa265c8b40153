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

// noteOptimum takes what a search of the board has proven.
func (v *Verdict) noteOptimum(result search.Result) {
	v.LowerBound = result.LowerBound
	if result.Optimal {
		v.Optimum = result.Cost
	}
}

// judgeMoves finds the wasted moves. It works back from the end, where boards are easiest.
func (r *Report) judgeMoves(ctx context.Context, work stages.Allowance) error {
	v, game, position, size := r.Verdict, r.Game, r.End, r.Board.Size()
	v.Unjudged = len(r.Moves)

	// The optimum matters most, but must not take all the time.
	first, err := r.solve(ctx, work, r.Board, 0.5)
	if err != nil {
		return err
	}
	v.noteOptimum(first)

	best, err := r.solve(ctx, work, position, 1)
	if best.Optimal {
		v.Left = best.Cost
	}
	for steps := game.Steps(r.Moves); err == nil && best.Optimal && len(steps) > 0; steps = steps[:len(steps)-1] {
		made, after := steps[len(steps)-1], best.Cost
		back := made.Reversed()
		cost := game.PathCost(position, back)
		position, _ = position.Apply(back...) // they undo legal moves
		if len(best.Moves) > 0 && slices.Equal(game.Steps(best.Moves)[0], back) {
			best.Moves, best.Cost = best.Moves[len(back):], after-cost
		} else {
			best, err = r.solve(ctx, work, position, 1)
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
	slices.Reverse(v.Mistakes)
	switch {
	case best.Optimal:
		v.Optimum, v.LowerBound = best.Cost, best.Cost
	case size.Cells() > grid.MaxCells && !quick.Takes(game):
		v.Reason, v.TooLarge = fmt.Sprintf("a %v board is too large to solve with %v", size, game.Kind), true
	case size.Cells() > grid.MaxCells:
		v.Reason, v.TooLarge = fmt.Sprintf("a %v board is too large to solve optimally, except near the goal", size), true
	default:
		v.Reason = limitReached
	}
	return err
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

// solve spends at most a part of what is left on a board. It gives no result if nothing is, or if no search takes the board.
func (r *Report) solve(ctx context.Context, work stages.Allowance, board puzzle.Board, part float64) (search.Result, error) {
	if r.Game.IsGoal(board) {
		return search.Result{Moves: puzzle.Path{}, Optimal: true}, nil
	}
	limits, large := &work.Options.Limits, board.Size().Cells() > grid.MaxCells
	isSpent := limits.Timeout > 0 && work.Spent.Elapsed >= limits.Timeout || limits.MaxNodes > 0 && work.Spent.Generated >= limits.MaxNodes
	if isSpent || large && !quick.Takes(r.Game) {
		return search.Result{}, nil
	}
	if large {
		end := work.Spent.Elapsed + time.Duration(float64(largeBoardTime)/part)
		work.Options.Algorithm, limits.Timeout = search.Quick, min(cmp.Or(limits.Timeout, end), end)
	}
	return work.Solve(ctx, board, r.Goal, part)
}
