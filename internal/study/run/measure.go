package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"taquin/internal/grid"
	"taquin/internal/invalid"
	"taquin/internal/study/findings"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

// easyCells is the size up to which the default solver finds any optimal length soon.
const easyCells = 16

// findOptima finds each board's optimal length with the default solver, so that
// no heuristic is its own judge. On larger boards it passes over those whose length is
// given, and the first heuristic's limits hold.
func (r *runner) findOptima(ctx context.Context) error {
	boards := r.study.Boards
	r.paths = make([]puzzle.Path, len(boards))
	options := search.Options{Rules: r.Heuristics[0].Options.Rules}
	easy := r.Goal.Size().Cells() <= easyCells
	if !easy {
		options.Limits = r.rows[0].options.Limits
	}
	solver := search.NewSolver(search.Config{Threads: r.Threads, Tables: r.Tables})
	setup := r.setupKey(findings.Setup{Settings: describeSearch(search.IDA, options)})
	return r.each(ctx, r.Threads, "optimal lengths", len(boards), func(ctx context.Context, i int) error {
		board := &boards[i]
		if !easy && board.Claimed.Known() {
			return nil
		}
		result, err := r.solve(ctx, solver, setup, board.Board, options)
		if err != nil || !result.Optimal {
			return err
		}
		r.prove(i, result)
		if board.Claimed.Known() && board.Claimed != board.Proven {
			return invalid.Errorf("the input gives board %s a length of %v, but its optimal length is %v", board.ID, board.Claimed, board.Proven)
		}
		return nil
	})
}

func (r *runner) prove(board int, optimal search.Result) {
	r.study.Boards[board].Proven, r.paths[board] = findings.RunOf(optimal).Length, optimal.Moves
}

// searchAll takes one heuristic at a time, so that each has the processor's caches to itself.
func (r *runner) searchAll(ctx context.Context) error {
	boards := r.study.Boards
	for _, s := range r.rows {
		s.Runs = slices.Repeat([]findings.Run{{Status: findings.Skipped}}, len(boards))
		setup := r.setupKey(s.Setup)
		err := r.each(ctx, s.threads, "searching with "+s.Name, s.searched, func(ctx context.Context, i int) error {
			result, err := r.solve(ctx, r.solver, setup, boards[i].Board, s.options)
			if err != nil {
				return fmt.Errorf("heuristic %q, board %s: %w", s.Name, boards[i].ID, err)
			}
			// A promise of admissibility is what the study checks, so it proves nothing here.
			if !boards[i].Proven.Known() && result.Optimal && s.Admissible {
				r.prove(i, result)
			}
			s.Runs[i] = findings.RunOf(result)
			return nil
		})
		if err != nil {
			return err
		}
		if s.Calls != nil {
			r.study.Note("The searches with %s made %s external calls for %s boards, which took %s.",
				s.Name, text.Count(s.Calls.Count), text.Count(s.Calls.Boards), text.Duration(time.Duration(s.Calls.Seconds*float64(time.Second))))
		}
	}
	return nil
}

// checkAll follows all the searches, so that every row is held to the same proofs.
func (r *runner) checkAll(ctx context.Context) error {
	for _, s := range r.rows {
		if s.same == nil {
			if err := r.checkValues(ctx, s); err != nil {
				return err
			}
			continue
		}
		for i := range s.Runs {
			s.Runs[i].H0 = s.same.Runs[i].H0
		}
		s.Admissibility, s.Consistency = s.same.Admissibility, s.same.Consistency
	}
	return nil
}

// checkValues checks the heuristic at each board and its neighbours, and along an optimal
// solution, where the distances are known and the values are tight. Each board is
// evaluated afresh: following a value from move to move would assume consistency.
func (r *runner) checkValues(ctx context.Context, s *row) error {
	boards := r.study.Boards
	bounds, moves := make([]findings.Violations, len(boards)), make([]findings.Violations, len(boards))
	err := r.eachAsking(ctx, s, "checking "+s.Name, len(boards), func(_ context.Context, i int) (failure error) {
		memo := make([]byte, s.estimator.MemoSize())
		value := func(board puzzle.Board) findings.Cost {
			h, err := s.estimator.Estimate(grid.Tiles(board), memo)
			failure = cmp.Or(failure, err)
			return r.cost(h)
		}
		board, length := boards[i].Board, boards[i].Proven
		h := value(board)
		s.Runs[i].H0 = h
		if i >= s.searched && s.Admissible {
			s.Runs[i].LowerBound = h
		}
		bounds[i].CheckBound(board, h, length)
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			next, err := r.game.Apply(board, m)
			if err == nil {
				moves[i].CheckMove(board, puzzle.Path{m}, h, value(next), r.cost(r.game.PathCost(board, puzzle.Path{m})))
			}
		}
		bounds[i].EndBoard()
		moves[i].EndBoard()
		if r.All {
			return failure
		}
		for step, m := range r.game.Steps(r.paths[i]) {
			next, err := board.Apply(m...)
			if err != nil {
				return err
			}
			nextH, cost := value(next), r.cost(r.game.PathCost(board, m))
			length = length.Minus(cost)
			bounds[i].CheckBound(next, nextH, length)
			if step > 0 {
				moves[i].CheckMove(board, m, h, nextH, cost)
			}
			board, h = next, nextH
		}
		return failure
	})
	s.Admissibility, s.Consistency = r.study.Merge(bounds), r.study.Merge(moves)
	return err
}
