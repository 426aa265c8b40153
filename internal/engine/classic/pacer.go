package classic

import (
	"time"

	"taquin/internal/engine"
)

// pacer spaces out a search's checks of its limits and its reports of progress.
type pacer struct {
	// admitted is how many nodes may be generated before the next check.
	admitted uint64
	// reported is the elapsed time at the last report.
	reported time.Duration
}

const (
	reportEvery = 250 * time.Millisecond
	// callbackPollEvery replaces engine.PollEvery when each node calls code that may be slow.
	callbackPollEvery = 16
)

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

	if s.Progress != nil {
		if elapsed := time.Since(s.Started); elapsed-s.reported >= reportEvery {
			s.reported = elapsed
			s.Progress(engine.Progress{
				Bound: s.result.LowerBound, Generated: s.result.Generated,
				Elapsed: elapsed, Remaining: s.remainingTime(elapsed),
			})
		}
	}
	return nil
}

// remainingTime supposes that the running iteration grows as the last one did.
func (s *search) remainingTime(elapsed time.Duration) time.Duration {
	done := s.result.Iterations
	if len(done) < 2 {
		return 0
	}
	last, before := float64(done[len(done)-1].Generated), float64(done[len(done)-2].Generated)
	expected := last * last / max(before, 1)
	for _, iteration := range done {
		expected += float64(iteration.Generated)
	}
	return time.Duration(max(expected/float64(s.result.Generated)-1, 0) * float64(elapsed))
}
