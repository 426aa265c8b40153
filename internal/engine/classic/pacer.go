package classic

import "taquin/internal/engine"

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
	_, supplied := s.Spec.Supplied()
	switch {
	case s.Spec.Batched():
		s.admitted = total // one call may take seconds
	case supplied || s.Observe != nil:
		s.admitted = total + callbackPollEvery
	default:
		s.admitted = total + engine.PollEvery
	}
	if s.Limits.MaxNodes > 0 {
		s.admitted = min(s.admitted, s.Limits.MaxNodes-s.Spent)
	}

	s.Report(engine.Standing{Bound: s.result.LowerBound, Generated: s.result.Generated, Remaining: s.remaining})
	return nil
}

func (s *search) remaining() uint64 { return engine.Remaining(s.result.Iterations, s.result.Generated) }
