package classic

import "taquin/internal/engine"

// pacer spaces out a search's checks of its limits and its reports of progress.
type pacer struct {
	// admitted is how many nodes may be generated before the next check.
	admitted uint64
}

// callbackPollEvery replaces engine.PollEvery when each node calls code that may be slow.
const callbackPollEvery = 16

// admit returns an error unless the count of generated nodes may rise to total.
func (s *search) admit(total uint64) error {
	if total <= s.admitted {
		return nil
	}
	return s.checkLimits(total)
}

func (s *search) checkLimits(total uint64) error {
	if err := s.Poll(total - 1); err != nil {
		return err
	}
	s.admitted = total + engine.PollEvery
	if s.Spec.Batched() {
		s.admitted = total // one call may take seconds
	} else if _, supplied := s.Spec.Supplied(); supplied || s.Observe != nil {
		s.admitted = total + callbackPollEvery
	}
	if limit := s.Limits.MaxNodes; limit > 0 {
		s.admitted = min(s.admitted, limit-s.Spent)
	}

	s.Report(engine.Standing{Bound: s.result.LowerBound, Generated: s.result.Generated, Remaining: s.remaining})
	return nil
}

// remaining supposes that the running iteration grows as the last one did.
func (s *search) remaining() uint64 {
	done := s.result.Iterations
	if len(done) < 2 {
		return 0
	}
	last, before := float64(done[len(done)-1].Generated), float64(done[len(done)-2].Generated)
	expected := last * last / max(before, 1)
	for _, iteration := range done {
		expected += float64(iteration.Generated)
	}
	return uint64(min(max(expected-float64(s.result.Generated), 0), engine.Unbounded))
}
