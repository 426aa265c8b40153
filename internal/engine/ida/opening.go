package ida

import (
	"runtime"

	"taquin/puzzle"
)

// root is an open node of the first phase, with what the last sweep learnt of it.
type root struct {
	node ref
	// sumH is the least below it, and weight the number of nodes expanded there.
	sumH uint16
	// waits says that the first phase has already tried its children under the bound at which it ended.
	waits  bool
	weight uint32
}

// openingNodes is the size of the first iteration that ends the opening.
const openingNodes = 8 << 20

// Open runs the opening: the first phase, and the sweeps that order the roots. It
// takes a few seconds at most, and goes the same way on every machine, so that a
// root's number means the same everywhere. It reports whether the board is solved.
func (s *Search) Open() (solved bool, err error) {
	defer runtime.KeepAlive(s)
	if s.settled || len(s.solutions) > 0 {
		return len(s.solutions) > 0, nil
	}
	if s.h0 == 0 {
		s.solutions = []puzzle.Path{{}}
		return true, nil
	}
	if err := s.checkBound(); err != nil {
		return false, err
	}
	for !s.settled && len(s.solutions) == 0 && err == nil {
		switch {
		case s.roots == nil:
			err = s.runFringe()
		case s.wantsTailoring():
			err = s.tailor()
		case s.job.Length > 0 && (s.library == nil || s.bound == s.job.Length):
			s.bound, s.weighed, s.settled = s.job.Length, s.job.Length, true
		default:
			s.sortRoots()
			weighed := s.bound
			err = s.iterate()
			if err == nil && len(s.solutions) == 0 {
				s.weighed, s.settled = weighed, s.finished[len(s.finished)-1].Generated >= s.job.OpeningNodes && !s.wantsTailoring()
			}
		}
	}
	if s.settled {
		s.sortRoots()
	}
	return err == nil && len(s.solutions) > 0, err
}

// sortRoots is a stable counting sort by sumH.
func (s *Search) sortRoots() {
	greatest := uint16(0)
	for _, r := range s.roots {
		greatest = max(greatest, r.sumH)
	}
	starts := make([]int32, int(greatest)+2)
	for _, r := range s.roots {
		starts[r.sumH+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := make([]root, len(s.roots))
	for _, r := range s.roots {
		sorted[starts[r.sumH]] = r
		starts[r.sumH]++
	}
	s.roots = sorted
}
