package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"taquin/internal/grid"
	"taquin/puzzle"
	"taquin/search"
)

// MoveCost is what a wasted move costs. Every move changes the distance to the
// goal by one, so a move that does not gain one loses one.
const MoveCost = 2

// largeBoardTime bounds each search on a board that only the quick search takes.
// That proves a board near the goal at once, and most others never.
const largeBoardTime = 500 * time.Millisecond

// Mistake is a move that led away from the goal.
type Mistake struct {
	Index int // of the move in its path, from 0
	// Tile moved; BetterTile should have, by the move Better.
	Tile, BetterTile int
	Better           puzzle.Move
	// Distance is the optimal length before the move. At 0 nothing is better than to stop.
	Distance int
}

// Verdict compares a path with optimal play.
type Verdict struct {
	// Optimum and Left are the optimal lengths before and after the path, or -1 if not proven.
	Optimum, Left int
	// LowerBound is the greatest length that every solution is proven to need.
	LowerBound int
	// Mistakes lists the wasted moves in order, but for the first Unjudged moves.
	Mistakes []Mistake
	Unjudged int
	// Reason says why moves are unjudged. TooLarge means that higher limits would not help.
	Reason   string
	TooLarge bool
}

// Judge finds the wasted moves of a legal path from a solvable board. It works
// back from the end, where boards are easiest. The options give the tables, the
// progress, and the limits on time, nodes and memory for the work as a whole.
func Judge(ctx context.Context, solver *search.Solver, board, goal puzzle.Board, moves puzzle.Path, options search.Options) (Verdict, error) {
	position, err := board.Apply(moves...)
	if err != nil {
		return Verdict{}, err
	}
	o := &oracle{solver: solver, goal: goal, options: options, large: board.Size().Cells() > grid.MaxCells}
	v := Verdict{Optimum: -1, Left: -1, Unjudged: len(moves)}

	// The optimum matters most, but must not take all the time.
	first, err := o.solve(ctx, board, 2)
	if err != nil {
		return Verdict{}, err
	}
	if v.LowerBound = first.LowerBound; first.Optimal {
		v.Optimum = len(first.Moves)
	}

	best, err := o.solve(ctx, position, 1)
	if best.Optimal {
		v.Left = len(best.Moves)
	}
	for err == nil && best.Optimal && v.Unjudged > 0 {
		back, after := moves[v.Unjudged-1].Opposite(), best.Moves
		if position, err = position.Apply(back); err != nil {
			break
		}
		if len(after) > 0 && after[0] == back {
			best.Moves = after[1:]
		} else if best, err = o.solve(ctx, position, 1); err != nil || !best.Optimal {
			break
		}
		v.Unjudged--
		if len(best.Moves) < len(after) {
			v.Mistakes = append(v.Mistakes, mistake(position, v.Unjudged, back.Opposite(), best.Moves))
		}
	}
	if err != nil {
		return Verdict{}, err
	}
	slices.Reverse(v.Mistakes)
	switch {
	case best.Optimal:
		v.Optimum, v.LowerBound = len(best.Moves), len(best.Moves)
	case o.large:
		v.Reason, v.TooLarge = fmt.Sprintf("a %v board is too large to solve optimally, except near the goal", board.Size()), true
	default:
		v.Reason = "the limit on time, nodes or memory was reached"
	}
	return v, nil
}

func mistake(board puzzle.Board, index int, made puzzle.Move, best puzzle.Path) Mistake {
	tile := func(m puzzle.Move) int {
		cell, _ := board.Size().Neighbour(board.Blank(), m)
		return board.Tile(cell)
	}
	m := Mistake{Index: index, Tile: tile(made), Distance: len(best)}
	if len(best) > 0 {
		m.Better, m.BetterTile = best[0], tile(best[0])
	}
	return m
}

// oracle solves boards optimally out of one allowance of time and nodes.
type oracle struct {
	solver  *search.Solver
	goal    puzzle.Board
	options search.Options
	large   bool

	elapsed   time.Duration
	generated uint64
}

// solve spends at most one of so many parts of what is left.
func (o *oracle) solve(ctx context.Context, board puzzle.Board, parts int) (search.Result, error) {
	if board.Equal(o.goal) {
		return search.Result{Moves: puzzle.Path{}, Optimal: true}, nil
	}
	total := o.options.Limits
	if total.Timeout > 0 && o.elapsed >= total.Timeout || total.MaxNodes > 0 && o.generated >= total.MaxNodes {
		return search.Result{}, nil
	}
	options := search.Options{Partition: o.options.Partition, Kind: o.options.Kind, Progress: o.options.Progress}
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
	result, err := o.solver.Solve(ctx, board, o.goal, options)
	o.elapsed += result.Elapsed
	o.generated += result.Generated
	return result, err
}
