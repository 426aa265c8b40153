package classic

import (
	"slices"

	"taquin/internal/engine"
)

// RBFS is the entry of recursive best-first search.
var RBFS = engine.Algorithm{
	Name: "rbfs", Title: "Recursive best-first search", Optimal: true, Takes: engine.Order | heuristicOptimal | engine.Rules,
	Run: run((*search).recursiveBestFirst),
}

// recursiveSearch is RBFS (Korf, 1993). It expands new nodes in best-first order,
// but stores only the current path and the siblings along it. Each of those has a
// backed-up value F: the least f on the frontier that was explored below it.
//
// Invariant: the node that is being expanded has the least F, which is a lower bound.
type recursiveSearch struct {
	*treeSearch
	highest int // the greatest F that has been expanded
}

func (s *search) recursiveBestFirst() error {
	r := &recursiveSearch{treeSearch: s.newTreeSearch(s.Automaton(true))}
	_, err := r.explore(0, 0, 0, s.weight.times(s.startValue), unbounded-1)
	if err != nil || s.result.Moves != nil {
		return err
	}
	return s.exhausted()
}

// explore searches below the node at a depth until it finds the goal, or the node's
// F passes the bound. It returns the new F.
func (s *recursiveSearch) explore(depth int, state uint16, g, backedUp, bound int) (int, error) {
	f := s.frames[depth]
	node, tiles := &f.parent[0], s.tiles
	if backedUp > s.highest && s.admissible {
		s.highest = backedUp
		s.prove(min(s.weight.leastF(backedUp), s.maxDepth+1))
	}
	if s.IsGoal(tiles, node.Blank) {
		s.result.Moves = slices.Clone(s.movesTo(depth-1, node.Blank))
		return backedUp, nil
	}
	if err := s.evaluateChildren(depth, state); err != nil {
		return 0, err
	}
	count := len(node.Targets)
	if err := s.admit(s.result.Generated + uint64(count)); err != nil {
		return 0, err
	}
	s.result.Generated += uint64(count)
	s.result.Expanded++
	if count == 0 { // walls make dead ends
		return unbounded, nil
	}

	var values [engine.MaxSteps]int
	for i, target := range node.Targets {
		cost, length := s.assess(g+s.Cost(tiles[target]), f.values[i], s.leadsToGoal(tiles, node.Blank, int(target)))
		values[i] = cost
		if length > s.maxDepth {
			values[i] = unbounded
		} else if backedUp > g+s.weight.times(node.Value) {
			values[i] = max(cost, backedUp) // the node was explored before
		}
	}
	for {
		best, second := 0, unbounded
		for i := 1; i < count; i++ {
			if values[i] < values[best] {
				best, second = i, values[best]
			} else {
				second = min(second, values[i])
			}
		}
		if values[best] > bound {
			return values[best], nil
		}
		target := f.targets[best]
		s.enter(depth+1, int(target), f.values[best], f.memos[best*len(s.startMemo):])
		tile, m := tiles[target], f.moves[best]
		s.path[depth] = m
		s.slide(tiles, node.Blank, int(target))
		value, err := s.explore(depth+1, s.automaton.Next[state][m], g+s.Cost(tile), values[best], min(bound, second))
		if err != nil || s.result.Moves != nil {
			return 0, err
		}
		s.slide(tiles, int(target), node.Blank)
		values[best] = value
	}
}
