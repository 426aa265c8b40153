package search

import "time"

// pacer spaces out a general search's checks of its limits and its reports of progress.
type pacer struct {
	// admitted is how many nodes may be generated before the next check.
	admitted uint64
	// reported is the elapsed time at the last report.
	reported time.Duration
}

const (
	reportEvery = 250 * time.Millisecond
	// callbackPollEvery replaces pollEvery when each node calls code that may be slow.
	callbackPollEvery = 16
)

// admit returns an error unless the count of generated nodes may rise to total.
func (s *generalSearch) admit(total uint64) error {
	if total <= s.admitted {
		return nil
	}
	return s.checkLimits(total)
}

func (s *generalSearch) checkLimits(total uint64) error {
	if err := s.poll(total - 1); err != nil {
		return err
	}
	s.admitted = total + pollEvery
	if s.options.Custom != nil || s.options.Observe != nil {
		s.admitted = total + callbackPollEvery
	}
	if limit := s.options.Limits.MaxNodes; limit > 0 {
		s.admitted = min(s.admitted, limit)
	}

	if s.options.Progress != nil {
		if elapsed := time.Since(s.started); elapsed-s.reported >= reportEvery {
			s.reported = elapsed
			s.options.Progress(Progress{
				Bound: s.result.LowerBound, Generated: s.result.Generated,
				Elapsed: elapsed, Remaining: s.remainingTime(elapsed),
			})
		}
	}
	return nil
}

// remainingTime supposes that the running iteration grows as the last one did.
func (s *generalSearch) remainingTime(elapsed time.Duration) time.Duration {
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
