package search

import (
	"context"

	"taquin/internal/engine"
	"taquin/internal/invalid"
	"taquin/puzzle"
)

// Forecast says how much work it will take to solve a board and to prove the answer optimal.
type Forecast = engine.Forecast

// Forecast estimates, in some seconds, what [Solver.Solve] would take without limits or a checkpoint. The board must
// be solvable, and the options must choose the default search under the usual rules.
func (s *Solver) Forecast(ctx context.Context, board, goal puzzle.Board, options Options) (Forecast, error) {
	options.Limits, options.Checkpoint, options.MaxSolutions, options.Lone = Limits{}, "", 0, false
	t, err := s.newTask(ctx, board, goal, options)
	if err != nil {
		return Forecast{}, err
	}
	if t.game.Kind != 0 {
		return Forecast{}, invalid.Mark(t.game.Kind.Refusal("a forecast"))
	}
	if !t.entry.Tuned {
		return Forecast{}, invalid.Errorf("a forecast is of the default search: the algorithm ida with the heuristic pdb, and no weight")
	}
	if t.unsolvable != "" {
		return Forecast{}, invalid.Errorf("an unsolvable board has no forecast: %s", t.unsolvable)
	}
	s.cores.Enter()
	defer s.cores.Leave()
	t.forecast = new(Forecast)
	err = t.run()
	t.forecast.Partition = t.result.Partition
	return *t.forecast, err
}
