package ida

import (
	"errors"
	"slices"
)

// Which views are strong depends much on the board, and the nodes of a search lie near the end at which it
// begins: most within 30 moves, even of a 24-puzzle. So a long search tries all the views of a catalogue on
// samples of its nodes, from both ends, and goes on with the course that probes show to be cheapest.

// fitting says how much goes into choosing a course.
type fitting struct {
	// from is the size of the iteration that repays it, in multiples of Job.OpeningNodes.
	from    float64
	breadth breadth
	// width is that of the probes, and sample the number of nodes that are drawn from each.
	width, sample, finalists int
	// Each round improves the views, and probes them.
	rounds, pairedRounds int
}

// firstFitting takes about as long as 500,000 nodes.
var firstFitting = fitting{breadth: narrow, width: 128, sample: 96, finalists: 24, rounds: 2}

var lastFittings = []fitting{
	{from: 400, breadth: wide, width: 2560, sample: 800, finalists: 256, rounds: 4, pairedRounds: 3},
	{from: 30, breadth: wide, width: 768, sample: 320, finalists: 96, rounds: 3, pairedRounds: 2},
	{from: 6, breadth: wide, width: 384, sample: 160, finalists: 48, rounds: 2},
}

// fittingsAfter has the sizes of the iterations after which the two fittings come, as parts of Job.OpeningNodes.
var fittingsAfter = [...]float64{1. / 100, 1. / 8}

const (
	// Six views give 15% fewer nodes, and each takes 1.7 times as long.
	tailoredViews = 4
	// largerFrom is like fitting.from, for the larger library.
	largerFrom = 100
)

func (s *Search) wantsTailoring() bool {
	if s.library == nil || s.fittings == len(fittingsAfter) || len(s.finished) == 0 {
		return false
	}
	return float64(s.finished[len(s.finished)-1].Generated) >= fittingsAfter[s.fittings]*float64(s.job.OpeningNodes)
}

// tailor gives the search its next fitting, if that is repaid.
func (s *Search) tailor() (err error) {
	t := tailor{fitting: firstFitting, boards: s.boards, bound: s.bound, moves: s.engine.moves, spend: s.spend}
	// The first pays chiefly by making the nodes cheaper.
	repaid := s.engine.views > tailoredViews
	s.fittings++
	if s.fittings > 1 {
		repaid, err = s.sizeUp(&t)
	}
	if repaid && err == nil {
		t.library, err = s.openLibrary(t.cost)
	}
	if t.library == nil || err != nil {
		return err
	}
	err = t.choose(s.engine.sides[0])
	if err != nil || t.best == s.engine {
		return err
	}
	return s.change(t.best)
}

// openLibrary returns the largest library that so many nodes repay and that can be had, or nil.
func (s *Search) openLibrary(nodes float64) (*Library, error) {
	libraries := []*Library{s.library}
	if s.library.larger != nil && nodes >= largerFrom*float64(s.job.OpeningNodes) {
		libraries = []*Library{s.library.larger, s.library}
	}
	for _, l := range libraries {
		err := s.job.Load(l.open)
		if !errors.Is(err, errNoLibrary) {
			return l, err
		}
	}
	return nil, nil
}

// change makes the search ready to fill its arena again, with another engine.
func (s *Search) change(e *Engine) error {
	s.Close()
	s.engine = e
	clear(s.sizes)
	err := s.plant()
	for err == nil && s.bound < s.rooted {
		err = s.raiseBound()
	}
	return err
}

// sizeUp sets a tailor to the last whole iteration that the search should need, and to the fitting that this repays, if any.
func (s *Search) sizeUp(t *tailor) (repaid bool, err error) {
	t.best, t.bound = s.engine, s.job.Length
	// A guess that is too long makes the search seem far larger, so a dear fitting waits for a better guess.
	for _, part := range []uint64{16, 2} {
		if s.job.Length == 0 {
			if err := s.guess(s.job.OpeningNodes / part); err != nil {
				return false, err
			}
			// Job.MaxDepth does not count, so that a checkpoint resumes under any.
			t.bound = min(len(s.guessed)-2, s.engine.maxDepth)
		}
		if t.bound < s.bound {
			return false, nil
		}
		_, t.cost, err = t.probeAll(s.engine)
		if err != nil {
			return false, err
		}
		size := t.cost / float64(s.job.OpeningNodes)
		number := slices.IndexFunc(lastFittings, func(f fitting) bool { return size >= f.from })
		if number < 0 {
			return false, nil
		}
		t.fitting = lastFittings[number]
		if t.pairedRounds == 0 {
			break
		}
	}
	if s.job.Length > 0 {
		t.pairedRounds = 0 // a pair may find a solution twice
	}
	_, t.cost, err = t.probeAll(s.engine)
	return true, err
}

// spend counts work that lies outside the sweeps, and polls.
func (s *Search) spend(c Count) error {
	s.current.add(c)
	return s.job.Poll(s.Total().Generated)
}
