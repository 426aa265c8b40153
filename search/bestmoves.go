package search

import (
	"context"
	"slices"

	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/puzzle"
)

// BestMoves returns every move that begins an optimal solution, in the order
// Up, Left, Right, Down, with the result of solving the board. The options must
// choose a search that proves its answer optimal.
//
// The limits hold for the work as a whole, and the result's counts and time
// cover it all. With [StatusLimit] the moves are those proven so far.
func (s *Solver) BestMoves(ctx context.Context, board, goal puzzle.Board, options Options) ([]puzzle.Move, Result, error) {
	checked := options
	request, err := checked.complete()
	if err != nil {
		return nil, Result{}, err
	}
	// Quick proves small boards.
	if whyUnproven(request) != "" && !request.Algorithm.Anytime {
		return nil, Result{}, invalid.Errorf("the best first moves need a search that proves its answer optimal")
	}
	result, err := s.Solve(ctx, board, goal, options)
	if err != nil || result.Status != StatusSolved || len(result.Moves) == 0 {
		return nil, result, err
	}
	if !result.Optimal {
		result.Status, result.Message = StatusLimit, "no solution was proven optimal within the limits"
		return nil, result, nil
	}
	game, _ := rules.New(options.Rules, goal) // Solve has checked them
	best := []puzzle.Move{result.Moves[0]}
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		// A move may begin slides of several lengths.
		for step := (puzzle.Path{m}); result.Status == StatusSolved && !slices.Contains(best, m); step = append(step, m) {
			next, illegal := game.Apply(board, step...)
			if illegal != nil || len(step) > 1 && !game.Has(rules.Slides) {
				break
			}
			left := result.Cost - game.PathCost(board, step)
			nearer := left == 0 && game.IsGoal(next)
			if left > 0 {
				nearer, err = s.costsJust(ctx, left, next, goal, options, &result)
				if err != nil {
					return nil, result, err
				}
			}
			if nearer {
				best = append(best, m)
			}
		}
	}
	slices.Sort(best)
	return best, result, nil
}

// costsJust reports whether a neighbour of the board that total solves costs no more
// than is left. It adds its work to total, and marks there a limit that it reaches.
func (s *Solver) costsJust(ctx context.Context, left int, neighbour, goal puzzle.Board, options Options, total *Result) (bool, error) {
	options.MaxSolutions, options.Fallback, options.Checkpoint, options.Observe = 0, false, "", nil
	options.Improved = nil
	limits := &options.Limits
	limits.MaxDepth = (left + total.Scale - 1) / total.Scale
	if limits.Timeout > 0 {
		limits.Timeout = max(limits.Timeout-total.Elapsed, 1)
	}
	if limits.MaxNodes > 0 {
		limits.MaxNodes -= min(total.Generated, limits.MaxNodes-1)
	}
	result, err := s.Solve(ctx, neighbour, goal, options)
	if err != nil {
		return false, err
	}
	total.Generated += result.Generated
	total.Expanded += result.Expanded
	total.Elapsed += result.Elapsed
	if result.Status == StatusSolved {
		return result.Cost == left, nil
	}
	if result.LowerBound <= left {
		total.Status = StatusLimit
		total.Message = "a limit was reached before every first move was judged"
	}
	return false, nil
}
