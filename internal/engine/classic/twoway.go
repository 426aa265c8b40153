package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
	"taquin/internal/heuristic"
)

// twoWay is what comes with a search from both ends.
const twoWay = engine.Order | engine.Memory | engine.AllSolutions | engine.Fallback

// The directions, which index the sides of a search from both ends.
const (
	forward = iota
	backward
)

// twoWayRules are what tells one search from both ends from another.
type twoWayRules struct {
	sides [2]graphRules
	// keepsBehind has each node's memo carry the value of the other side's heuristic.
	keepsBehind bool
	// next is given the least priority in each OPEN. It returns the side that is to
	// expand a node, and the least cost of any solution that has not been found.
	next func(least [2]int) (side, bound int)
}

// searchBothWays runs a graph search from the start and another from the goal. A board
// that both know gives a solution, and the best one stands once it meets the bound.
func (s *search) searchBothWays(rules twoWayRules) error {
	towardsStart, err := s.Spec.Towards(s.Context, s.Start, s.Goal, s.Estimator)
	if err != nil {
		return err
	}
	problems := [2]*engine.Problem{s.Problem, s.Reversed()}
	estimators := [2]heuristic.Estimator{s.Estimator, towardsStart}
	var sides [2]search
	for i := range sides {
		task := *s.Task
		task.Problem, task.Estimator = problems[i], estimators[i]
		if rules.keepsBehind {
			task.Estimator = heuristic.Carrying(estimators[1-i], estimators[i])
		}
		sides[i] = *s
		sides[i].Task, rules.sides[i].reopen, rules.sides[i].halved = &task, true, true
		if err := sides[i].evaluateStart(); err != nil {
			return err
		}
	}
	return sides[forward].withGraph(rules.sides[forward], func(ahead *graphSearch) error {
		return sides[backward].withGraph(rules.sides[backward], func(behind *graphSearch) error {
			return s.meet([2]*graphSearch{ahead, behind}, rules)
		})
	})
}

func (s *search) meet(sides [2]*graphSearch, rules twoWayRules) error {
	if err := s.admit(s.result.Generated + 1); err != nil {
		return err
	}
	s.result.Generated++ // the goal
	for best, highest := s.maxDepth+1, 0; ; {
		ahead, leastAhead := sides[forward].store.Peek()
		behind, leastBehind := sides[backward].store.Peek()
		direction, bound := forward, best // a side that has run out has met every path
		if ahead != nodestore.None && behind != nodestore.None {
			direction, bound = rules.next([2]int{leastAhead, leastBehind})
			bound = min(s.LeastFeasible(bound), best)
		}
		if bound > highest && s.admissible {
			highest = bound
			s.prove(bound)
		}
		if s.result.Moves != nil && max(bound, s.result.LowerBound) >= best {
			return nil
		}
		if ahead == nodestore.None || behind == nodestore.None || s.result.LowerBound > s.maxDepth {
			return s.exhausted()
		}

		side, other := sides[direction], sides[1-direction]
		id, _ := side.store.Pop()
		if side.left != nil {
			side.left(side.store, id, nodestore.None)
		}
		if err := side.expand(id); err != nil {
			return err
		}
		s.result.PeakFrontier = max(s.result.PeakFrontier, side.open+other.open)
		other.store.Warm(side.keys[:side.count])
		for _, child := range side.kept[:side.keptCount] {
			met, _ := other.store.Find(side.store.Key(child))
			if met != nodestore.None && side.store.G(child)+other.store.G(met) < best {
				s.result.Moves = append(side.pathTo(child), other.pathTo(met).Reversed()...)
				if direction == backward {
					s.result.Moves = s.result.Moves.Reversed()
				}
				best = s.PathCost(s.result.Moves)
			}
		}
	}
}

// lesserSide returns the side of the lesser value, and forward if they are equal.
func lesserSide(values [2]int) int {
	if values[backward] < values[forward] {
		return backward
	}
	return forward
}
