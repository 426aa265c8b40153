package classic

import (
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/prune"
	"taquin/internal/heuristic"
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
	h := s.result.H0
	r.frame(0).parent[0] = heuristic.Parent{Tiles: r.tiles, Blank: s.Start.Blank(), Value: h, Memo: s.startMemo}
	_, err := r.explore(0, 0, 0, s.weight.times(h), unbounded-1)
	if err != nil || s.result.Moves != nil {
		return err
	}
	return s.exhausted()
}

// explore searches below the node at a depth until it finds the goal, or the node's
// F passes the bound. It returns the new F.
func (s *recursiveSearch) explore(depth int, state uint16, g, backedUp, bound int) (int, error) {
	f := s.frames[depth]
	node, tiles, memoSize := &f.parent[0], s.tiles, len(s.startMemo)
	if backedUp > s.highest && s.admissible {
		s.highest = backedUp
		s.prove(min(s.weight.leastF(backedUp), s.maxDepth+1))
	}
	if s.IsGoal(tiles, node.Blank) {
		s.result.Moves = slices.Clone(s.movesTo(depth-1, node.Blank))
		return backedUp, nil
	}
	if err := s.checkCircling(tiles, depth); err != nil {
		return 0, err
	}
	if err := s.generate(state, f); err != nil || f.count == 0 { // walls make dead ends
		return unbounded, err
	}

	var values [engine.MaxSteps]int
	for i, target := range node.Targets {
		tile := tiles[target]
		s.slide(tiles, node.Blank, int(target))
		cost, length := s.assess(g+s.Cost(tile), f.values[i], s.IsGoal(tiles, int(target)))
		s.slide(tiles, int(target), node.Blank)
		values[i] = cost
		if length > s.maxDepth {
			values[i] = unbounded
		} else if backedUp > g+s.weight.times(node.Value) {
			values[i] = max(cost, backedUp) // the node was explored before
		}
	}
	for {
		best, second := 0, unbounded
		for i := 1; i < f.count; i++ {
			if values[i] < values[best] {
				best, second = i, values[best]
			} else {
				second = min(second, values[i])
			}
		}
		if values[best] > bound {
			return values[best], nil
		}
		target, child := f.targets[best], &s.frame(depth + 1).parent[0]
		child.Blank, child.Value, child.Memo = int(target), f.values[best], f.memos[best*memoSize:][:memoSize]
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

// generate makes and evaluates all children of a frame's node, but for its parent.
func (s *recursiveSearch) generate(state uint16, f *treeFrame) error {
	f.count = 0
	for _, step := range s.Steps(f.parent[0].Blank) {
		if s.automaton.Next[state][step.Move] != prune.Forbidden {
			f.moves[f.count], f.targets[f.count] = step.Move, step.Target
			f.count++
		}
	}
	if err := s.admit(s.result.Generated + uint64(f.count)); err != nil {
		return err
	}
	s.result.Generated += uint64(f.count)
	s.result.Expanded++
	f.parent[0].Targets = f.targets[:f.count]
	return s.Estimator.Children(f.parent[:], f.values[:], f.memos)
}
