package ida

import (
	"errors"
	"math"
	"sync"
	"time"

	"taquin/internal/engine"
)

// size estimates the nodes of a whole iteration, by probes of some width.
func (s *Search) size(bound, width int) (nodes float64) {
	for _, side := range s.engine.sides {
		p, _ := s.engine.probe(s.boards[side], side, bound, width) // plant has met any error
		nodes += p.nodes
	}
	return nodes
}

// roughSize is a size that is good to about 20%, and found once.
func (s *Search) roughSize(bound int) float64 {
	if _, known := s.sizes[bound]; !known {
		s.sizes[bound] = s.size(bound, 512)
	}
	return s.sizes[bound]
}

// Remaining estimates the nodes that this iteration has yet to generate. It returns 0 if it cannot tell.
func (s *Search) Remaining() uint64 {
	if s.guessed != nil {
		return count(s.roughSize(s.aim()) - float64(s.underBound().Generated))
	}
	// Short searches go by the growth of the last two iterations.
	last := len(s.finished) - 1
	for last > 0 && s.finished[last].Generated == 0 {
		last-- // its bound was skipped
	}
	if last < 1 || s.finished[last-1].Generated == 0 {
		return 0
	}
	size := float64(s.finished[last].Generated)
	size *= math.Pow(size/float64(s.finished[last-1].Generated), float64(len(s.finished)-last))
	return count(size - float64(s.underBound().Generated))
}

func count(nodes float64) uint64 { return uint64(min(max(0, nodes), math.MaxInt64/2)) }

// remainingInAll estimates the nodes that it takes to prove the best guess optimal, or to reach Job.MaxDepth.
// It returns 0 if there is no guess.
func (s *Search) remainingInAll() uint64 {
	if s.guessed == nil {
		return 0
	}
	nodes := float64(s.Remaining())
	for bound := s.aim() + 2; bound <= s.lastBound(); bound += 2 {
		nodes += s.roughSize(bound)
	}
	return count(nodes)
}

// A forecast first searches, which takes it through the opening and gives its pace. These are multiples of Job.OpeningNodes.
const (
	forecastSearch = 12
	forecastGuess  = 4
	forecastWidth  = 4096
)

var errEnough = errors.New("the forecast has searched enough")

// forecast runs the beginning of a task's search, and estimates the rest.
func (s *Search) forecast(t *engine.Task, f *engine.Forecast) error {
	var halfway sync.Once
	paced, budget := time.Now(), forecastSearch*s.job.OpeningNodes
	s.job.Poll = func(generated uint64) error {
		if generated >= budget {
			return errEnough
		}
		if generated >= budget/2 {
			halfway.Do(func() { paced = time.Now() })
		}
		return t.Poll(generated)
	}
	err := s.Run()
	nodeSeconds := time.Since(paced).Seconds() / float64(budget/2)
	done, seconds := float64(s.Total().Generated), time.Since(t.Started).Seconds()
	var rest engine.Range
	switch {
	case err == nil:
		f.Length = len(s.solutions[0])
	case errors.Is(err, errEnough):
		s.job.Poll = t.Poll
		guesses, begun := s.library != nil, float64(s.underBound().Generated)
		if err := s.guess(max(forecastGuess*s.job.OpeningNodes, 500e3)); err != nil {
			return err
		}
		f.Length, rest = len(s.guessed), s.rest(guesses, begun)
	default:
		return err
	}
	// Machines drift by about so much.
	const drift = 1.3
	f.LowerBound = s.Bound()
	f.Nodes = engine.Range{Expected: done + rest.Expected, Low: done + rest.Low, High: done + rest.High}
	f.Seconds = engine.Range{
		Expected: seconds + rest.Expected*nodeSeconds, Low: seconds + rest.Low*nodeSeconds/drift, High: seconds + rest.High*nodeSeconds*drift,
	}
	return nil
}

// rest estimates the nodes that are left after so many of this iteration. The best guess is most likely optimal,
// and else 2 too long. A search that guesses is mostly spared its last iteration, and any other takes a part of that.
func (s *Search) rest(guesses bool, begun float64) engine.Range {
	// These are the iterations of the guess's length, of 2 less, and all before.
	var last, previous, earlier float64
	for bound := s.bound; bound <= min(len(s.guessed), s.engine.maxDepth); bound += 2 {
		earlier, previous, last, begun = earlier+previous, last, max(0, s.size(bound, forecastWidth)-begun), 0
	}
	usual, unlucky := last/8, last
	if guesses {
		usual, unlucky = last/guessPart, last/4
	}
	return engine.Range{Expected: earlier + previous + usual, Low: 0.8 * earlier, High: 1.25*(earlier+previous) + unlucky}
}
