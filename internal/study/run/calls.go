package run

import (
	"context"
	"slices"
	"time"

	"taquin/internal/study/findings"
	"taquin/internal/text"
	"taquin/puzzle"
)

// countCalls makes the row's searches count their calls of heuristics that take batches.
// Those searches run one at a time: a program answers one request at a time, so
// with more threads each search's time would include that of the others.
func (s *row) countCalls() {
	s.Calls, s.threads, s.options.Supplied = new(findings.Calls), 1, slices.Clone(s.options.Supplied)
	for i, h := range s.options.Supplied {
		s.options.Supplied[i].Estimate = func(ctx context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error {
			began := time.Now()
			err := h.Estimate(ctx, goal, boards, values)
			if len(boards) > 0 {
				s.Calls.Count++
				s.Calls.Boards += uint64(len(boards))
				s.Calls.Seconds += time.Since(began).Seconds()
			}
			return err
		}
	}
}

func (r *runner) noteCalls(s *row) {
	if c := s.Calls; c != nil {
		r.study.Note("The searches with %s made %s external calls for %s boards, which took %s.",
			s.Name, text.Count(c.Count), text.Count(c.Boards), text.Duration(time.Duration(c.Seconds*float64(time.Second))))
	}
}
