package run

import (
	"context"
	"fmt"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/internal/study/findings"
	"taquin/puzzle"
	"taquin/search"
)

// easyCells is the size up to which the default solver finds any optimal length soon.
const easyCells = 16

// findOptima finds each board's optimal length with the default solver, so that
// no heuristic is its own judge. On larger boards a given length is trusted, and
// the first heuristic's limits hold.
func (r *runner) findOptima(ctx context.Context) error {
	boards := r.study.Boards
	r.paths = make([]puzzle.Path, len(boards))
	options := search.Options{Rules: r.Heuristics[0].Options.Rules}
	easy := r.Goal.Size().Cells() <= easyCells
	if !easy {
		options.Limits = r.rows[0].options.Limits
	}
	solver := search.NewSolver(search.Config{Threads: r.Threads, Tables: r.Tables})
	setup := r.journal.key(r.game, findings.Setup{Settings: describeSearch(search.IDA, options)})
	return r.each(ctx, "optimal lengths", len(boards), func(ctx context.Context, i int) error {
		board := &boards[i]
		if !easy && board.Length >= 0 {
			return nil
		}
		result, err := r.journal.solve(setup, board.Board, func() (search.Result, error) {
			return solver.Solve(ctx, board.Board, r.Goal, options)
		})
		if err != nil || !result.Optimal {
			return err
		}
		if board.Length >= 0 && board.Length != result.Cost {
			return invalidf("the input gives board %s a length of %d, but its optimal length is %d", board.ID, board.Length, result.Cost)
		}
		board.Length, r.paths[i] = result.Cost, result.Moves
		return nil
	})
}

// searchAll takes one heuristic at a time, so that each has the processor's caches to itself.
func (r *runner) searchAll(ctx context.Context) error {
	boards := r.study.Boards
	for _, s := range r.rows {
		s.Runs = make([]findings.Run, len(boards))
		setup := r.journal.key(r.game, s.Setup)
		err := r.searcher(s).each(ctx, "searching with "+s.Name, s.searched, func(ctx context.Context, i int) error {
			result, err := r.journal.solve(setup, boards[i].Board, func() (search.Result, error) {
				return r.solver.Solve(ctx, boards[i].Board, r.Goal, s.options)
			})
			if err != nil {
				return fmt.Errorf("heuristic %q, board %s: %w", s.Name, boards[i].ID, err)
			}
			if boards[i].Length < 0 && result.Optimal {
				boards[i].Length, r.paths[i] = result.Cost, result.Moves
			}
			s.Runs[i] = findings.RunOf(result)
			return nil
		})
		if err == nil {
			r.noteCalls(s)
			err = r.checkValues(ctx, s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkValues checks the heuristic at each board and its neighbours, and along an optimal
// solution, where the distances are known and the values are tight. Each board is
// evaluated afresh: following a value from move to move would assume consistency.
func (r *runner) checkValues(ctx context.Context, s *row) error {
	if s.same != nil {
		s.copyValues(s.same)
		return nil
	}
	boards := r.study.Boards
	bounds, moves := make([]findings.Violations, len(boards)), make([]findings.Violations, len(boards))
	err := r.eachAsking(ctx, s, "checking "+s.Name, len(boards), func(_ context.Context, i int, evaluator *heuristic.Deferred) error {
		memo := make([]byte, s.estimator.MemoSize())
		value := func(board puzzle.Board) int { return evaluator.Evaluate(grid.Tiles(board), memo) }
		board, length := boards[i].Board, boards[i].Length
		h := value(board)
		if i >= s.searched {
			s.Runs[i] = findings.Run{Status: findings.Skipped, Length: -1}
		}
		s.Runs[i].H0 = h
		if length >= 0 {
			bounds[i].CheckBound(board, h, length)
		}
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			if next, err := board.Apply(m); err == nil {
				moves[i].CheckMove(board, h, puzzle.Path{m}, r.game.PathCost(board, puzzle.Path{m}), value(next))
			}
		}
		bounds[i].EndBoard()
		moves[i].EndBoard()
		if r.All {
			return evaluator.Err
		}
		for step, m := range r.game.Steps(r.paths[i]) {
			next, err := board.Apply(m...)
			if err != nil {
				return err
			}
			nextH, cost := value(next), r.game.PathCost(board, m)
			length -= cost
			bounds[i].CheckBound(next, nextH, length)
			if step > 0 {
				moves[i].CheckMove(board, h, m, cost, nextH)
			}
			board, h = next, nextH
		}
		return evaluator.Err
	})
	s.Admissibility, s.Consistency = new(findings.Violations), new(findings.Violations)
	for i := range boards {
		s.Admissibility.Add(bounds[i])
		s.Consistency.Add(moves[i])
	}
	return err
}
