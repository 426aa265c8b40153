package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// ARA is the entry of anytime repairing A*.
var ARA = engine.Algorithm{
	Name: "ara", Title: "ARA*, anytime A*", Optimal: true, Takes: engine.Order | engine.Memory | heuristicOptimal | engine.Rules,
	Run: run((*search).anytimeRepairing),
}

const (
	firstWeight = 3 * unitWeight
	weightStep  = unitWeight / 5
)

// repairingSearch is ARA* (Likhachev, Gordon and Thrun, 2003): rounds of weighted A*
// with ever less weight, each going on from the nodes of the last. A round expands a
// node at most once. If a shorter path reaches it later, it is open but stays out of
// the queue until the next round: those nodes are the paper's INCONS.
//
// Invariant: the least g+h of the open nodes is a lower bound, or else the best
// solution is optimal.
type repairingSearch struct {
	*graphSearch
	// closed marks the nodes that this round has expanded, by ID.
	closed []bool
	// best is the cost of result.Moves, and reported that of the last report.
	best, reported int
}

func (s *search) anytimeRepairing() error {
	if s.Weight == 0 {
		s.weight = firstWeight
	}
	r := &repairingSearch{best: unbounded, reported: unbounded}
	return s.withGraph(graphRules{push: r.pushUnlessClosed, newestFirst: true, reopen: true, left: r.replace}, r.rounds)
}

func (s *repairingSearch) rounds(graph *graphSearch) error {
	s.graphSearch = graph
	for {
		err := s.improvePath()
		least := min(s.LeastFeasible(s.leastOpenF()), s.best)
		if s.admissible {
			s.prove(least)
		}
		if s.best < s.reported {
			s.reported = s.best
			s.Improved(s.result)
		}
		switch {
		case s.result.Moves != nil && max(least, s.result.LowerBound) >= s.best && (err == nil || engine.IsLimit(err)):
			return nil
		case err != nil:
			return err
		case s.open == 0:
			return s.exhausted()
		}
		// A weight above what is already proven of the answer would change nothing.
		proven := newWeight(float64(s.best) / float64(max(least, 1)))
		s.weight = max(min(s.weight, proven)-weightStep, unitWeight)
		clear(s.closed)
		s.store.ClearQueue()
		for id := range s.store.OpenNodes {
			s.pushByF(s.stored(id))
		}
	}
}

// improvePath is one round. It ends when no node in the queue comes before the goal.
func (s *repairingSearch) improvePath() error {
	for {
		id, priority := s.store.Pop()
		if id == nodestore.None || s.result.Moves != nil && priority >= s.best {
			return nil
		}
		s.close(id)
		if err := s.expand(id); err != nil {
			return err
		}
		goal := s.goalChild()
		if goal != nodestore.None {
			// The path may cost less than the goal's g, so a lesser g need not be better.
			path := s.pathTo(goal)
			if s.PathCost(path) < s.best {
				s.result.Moves, s.best = path, s.PathCost(path)
			}
		}
	}
}

func (s *repairingSearch) pushUnlessClosed(graph *graphSearch, c openChild) {
	if !s.isClosed(c.id) {
		graph.pushByF(c)
	}
}

func (s *repairingSearch) replace(_ *nodestore.Store, old, successor nodestore.ID) {
	if s.isClosed(old) {
		s.close(successor)
	}
}

func (s *repairingSearch) isClosed(id nodestore.ID) bool {
	return int(id) < len(s.closed) && s.closed[id]
}

func (s *repairingSearch) close(id nodestore.ID) {
	for len(s.closed) <= int(id) {
		s.closed = append(s.closed, false)
	}
	s.closed[id] = true
}
