package classic

import (
	"errors"

	"taquin/internal/engine"
)

// checkCircling is called at each expansion of a search that may come to a board again and again.
func (s *search) checkCircling(tiles []uint8, depth int) error {
	// A weight leaves the bound so much room that circling is the rule, so then every board is a sample.
	isSample := s.weight != unitWeight || s.result.Expanded%engine.SampleEvery == 0
	if s.UnitCosts() || !isSample {
		return nil
	}
	if depth > engine.LongestPath {
		return engine.ErrCircling
	}
	return s.repeats.Add(engine.Fingerprint(tiles))
}

// FinishCircling takes over a result from a search of another package that has ended in [engine.ErrCircling].
func FinishCircling(t *engine.Task, r *engine.Result) error {
	return run(func(*search) error { return engine.ErrCircling })(t, r)
}

// finishCircling goes on as A* if a search has ended in [engine.ErrCircling], and passes on any other outcome.
func (s *search) finishCircling(err error) error {
	if !errors.Is(err, engine.ErrCircling) {
		return err
	}
	r := s.result
	r.Message = "the search circled on cheap tiles, and went on as A*"
	s.Observe = nil // a trace is of one algorithm
	err = s.aStar()
	if len(r.Iterations) > 0 {
		r.EndIteration(r.LowerBound)
	}
	return err
}
