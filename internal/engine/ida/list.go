package ida

import (
	"errors"
	"slices"

	"taquin/internal/engine"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// listAll lists the optimal solutions in the order of their moves. A list that is cut is the start of the whole.
func listAll(t *engine.Task, r *engine.Result) error {
	l := lister{t, r}
	solutions, cut, err := l.first(t.Start, len(r.Moves), t.MaxSolutions)
	if engine.IsLimit(err) {
		return engine.UnfinishedList(err)
	} else if err != nil {
		return err
	}
	r.Solutions, r.Moves = solutions, solutions[0]
	if cut {
		r.Message = engine.ListCut(t.MaxSolutions)
	}
	return nil
}

type lister struct {
	task   *engine.Task
	result *engine.Result
}

// first returns up to limit solutions of a board's optimal length, and reports whether there are more.
func (l lister) first(board puzzle.Board, length, limit int) (solutions []puzzle.Path, cut bool, err error) {
	order := l.task.Order()
	// The last iteration is searched whole and without the automaton, which would drop solutions.
	some, err := l.search(board, true, func(job *Job) { job.Length, job.Solutions = length, max(limit, limit+1) })
	if err != nil || len(some) <= limit {
		slices.SortFunc(some, func(a, b puzzle.Path) int {
			return slices.CompareFunc(a, b, func(x, y puzzle.Move) int { return slices.Index(order, x) - slices.Index(order, y) })
		})
		return some, false, err
	}
	// The search meets solutions in an order of its own, so the first ones are found move by move.
	for _, m := range order {
		child, illegal := board.Apply(m)
		if illegal != nil || len(solutions) == limit {
			continue
		}
		if !slices.ContainsFunc(some, func(path puzzle.Path) bool { return path[0] == m }) {
			_, err = l.search(child, false, func(job *Job) { job.MaxDepth = length - 1 })
			if errors.Is(err, ErrTooDeep) {
				continue
			} else if err != nil {
				return nil, false, err
			}
		}
		rests, _, err := l.first(child, length-1, limit-len(solutions))
		if err != nil {
			return nil, false, err
		}
		for _, rest := range rests {
			solutions = append(solutions, append(puzzle.Path{m}, rest...))
		}
	}
	return solutions, true, nil
}

func (l lister) search(board puzzle.Board, noPruning bool, adjust func(*Job)) ([]puzzle.Path, error) {
	before := l.result.Generated
	e, job := newJob(l.task, noPruning)
	job.Tiles, job.Poll = grid.Tiles(board), func(generated uint64) error { return l.task.Poll(before + generated) }
	adjust(&job)
	s, err := e.Start(job)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	err = s.Run()
	l.result.Generated, l.result.Expanded = before+s.Total().Generated, l.result.Expanded+s.Total().Expanded
	return s.Solutions(), err
}
