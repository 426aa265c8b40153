package classic

import (
	"errors"
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/prune"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// treeSearch walks depth-first through the paths whose cost is within a bound.
// It changes one board in place, and stores only the current path.
type treeSearch struct {
	*search
	automaton *prune.Automaton
	// costIsLength bounds a path by its proven length, rather than by g and the weighted h.
	costIsLength bool
	// atGoal is given each solution, which it must not keep, and returns errEnough to stop.
	atGoal func(puzzle.Path) error

	tiles    []uint8
	frames   []*treeFrame // by depth
	path     puzzle.Path
	observer *treeObserver

	bound int
	// nextBound is the least cost beyond bound, among paths within the depth limit.
	nextBound int
	// leastCut is the least proven length of a solution through any node that was cut off.
	leastCut int
}

// errEnough unwinds a walk that wants no more solutions.
var errEnough = errors.New("enough solutions")

// treeFrame is a node on the current path, with its children.
type treeFrame struct {
	parent [1]heuristic.Parent
	// raised is the node's value, or more if pathmax has raised that.
	raised  int
	moves   [engine.MaxSteps]puzzle.Move
	targets [engine.MaxSteps]uint8
	values  [engine.MaxSteps]int
	memos   []byte
}

func (s *search) newTreeSearch(automaton *prune.Automaton) *treeSearch {
	t := &treeSearch{search: s, automaton: automaton, tiles: grid.Tiles(s.Start)}
	t.atGoal = t.keepBest
	t.enter(0, s.Start.Blank(), s.startValue, s.startMemo)
	return t
}

func (s *treeSearch) keepBest(path puzzle.Path) error {
	s.result.Moves = slices.Clone(path)
	cost := s.PathCost(path)
	if s.UnitCosts() || cost <= s.weight.times(s.result.LowerBound) {
		return errEnough
	}
	// The bound has leapt, so a cheaper path is sought until one is proven good enough.
	s.bound, s.leastCut = cost-1, min(s.leastCut, cost)
	return nil
}

// movesTo returns the single moves of the path, whose last step leaves a depth for a target.
func (s *treeSearch) movesTo(depth, target int) (moves puzzle.Path) {
	if !s.Slides() {
		return s.path[:depth+1]
	}
	for d := range depth {
		moves = s.AppendMoves(moves, s.path[d], s.frames[d].parent[0].Blank, s.frames[d+1].parent[0].Blank)
	}
	return s.AppendMoves(moves, s.path[depth], s.frames[depth].parent[0].Blank, target)
}

// deepen calls iterate with ever greater bounds until that sets result.Moves.
// It returns the next bound, or unbounded if nothing is left within the depth limit.
func (s *search) deepen(bound int, iterate func(bound int) (next int, err error)) error {
	var growth engine.Growth
	for {
		next, err := iterate(bound)
		r, done := s.result, s.result.EndIteration(bound)
		if err != nil && err != errEnough {
			return err
		} else if r.Moves != nil {
			return nil
		}
		if next == unbounded || r.LowerBound > s.maxDepth {
			return s.exhausted()
		}
		bound = next
		if !s.UnitCosts() {
			bound = growth.Next(done, next)
		}
	}
}

// iterate is one iteration for deepen.
func (s *treeSearch) iterate(bound int) (int, error) {
	if s.Observe != nil {
		s.observer = &treeObserver{treeSearch: s, path: [][]engine.Node{{{Board: s.Start, H: s.startValue, Fate: engine.Opened}}}}
	}
	err := s.walk(bound)
	if err == nil {
		// The optimal path that the automaton allows was cut off somewhere.
		s.prove(s.leastCut)
	}
	return s.nextBound, err
}

// walk searches from the start.
func (s *treeSearch) walk(bound int) error {
	s.bound, s.nextBound, s.leastCut = bound, unbounded, unbounded
	if s.cutOff(0, s.startValue, false) {
		return nil
	}
	return s.expand(0, 0, 0, 0)
}

// enter puts a node on the path.
func (s *treeSearch) enter(depth, blank, h int, memos []byte) {
	if depth == len(s.frames) {
		s.frames = append(s.frames, &treeFrame{parent: [1]heuristic.Parent{{Tiles: s.tiles}}, memos: make([]byte, engine.MaxSteps*len(s.startMemo))})
		s.path = append(s.path, 0)
		s.result.PeakFrontier = max(s.result.PeakFrontier, uint64(len(s.frames)))
	}
	node := &s.frames[depth].parent[0]
	node.Blank, node.Value, node.Memo = blank, h, memos[:len(s.startMemo)]
}

// evaluateChildren lists the steps that a state of the automaton allows the node at a depth, with their values.
func (s *treeSearch) evaluateChildren(depth int, state uint16) error {
	if err := s.checkCircling(s.tiles, depth); err != nil {
		return err
	}
	f, states, count := s.frames[depth], &s.automaton.Next[state], 0
	for _, step := range s.Steps(f.parent[0].Blank) {
		if states[step.Move&3] != prune.Forbidden {
			f.moves[count], f.targets[count] = step.Move, step.Target
			count++
		}
	}
	f.parent[0].Targets = f.targets[:count]
	return s.Estimator.Children(f.parent[:], f.values[:], f.memos)
}

// assess returns what the bound is held against, and the least cost of a solution through a node.
func (s *treeSearch) assess(g, h int, isGoal bool) (cost, length int) {
	length = g + s.leastToGo(h, isGoal)
	if s.costIsLength {
		return length, length
	}
	return g + s.weight.times(h), length
}

func (s *treeSearch) cutOff(g, h int, isGoal bool) bool {
	cost, length := s.assess(g, h, isGoal)
	if length <= s.maxDepth {
		if cost <= s.bound {
			return false
		}
		s.nextBound = min(s.nextBound, cost)
	}
	s.leastCut = min(s.leastCut, length)
	return true
}

// expand searches below the node at a depth, which is child number index of its parent.
func (s *treeSearch) expand(depth, g, index int, state uint16) (err error) {
	if err := s.evaluateChildren(depth, state); err != nil {
		return err
	}
	f, tiles := s.frames[depth], s.tiles
	blank := f.parent[0].Blank
	f.raised = f.parent[0].Value
	s.result.Expanded++
	if s.observer != nil {
		s.observer.expanded(depth, index, f)
	}

	for i, target := range f.parent[0].Targets {
		if err := s.admit(s.result.Generated + 1); err != nil {
			return err
		}
		s.result.Generated++
		childG, h := g+s.Cost(tiles[target]), f.values[i]
		isGoal := s.MayEndIn(int(target)) && s.leadsToGoal(tiles, blank, int(target))
		if !s.cutOff(childG, h, isGoal) {
			s.path[depth] = f.moves[i]
			if isGoal {
				err = s.atGoal(s.movesTo(depth, int(target)))
			} else {
				s.enter(depth+1, int(target), h, f.memos[i*len(s.startMemo):])
				s.slide(tiles, blank, int(target))
				err = s.expand(depth+1, childG, i, s.automaton.Next[state][f.moves[i]&3])
				s.slide(tiles, int(target), blank)
				h = s.frames[depth+1].raised
			}
		}
		if err != nil || s.pathmax && s.learn(f, g, h, childG-g) {
			return err
		}
	}
	return nil
}
