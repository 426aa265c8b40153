package search

import (
	"bytes"

	"taquin/internal/engine/prune"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// treeSearch walks depth-first through the paths whose cost is within a bound.
// It changes one board in place, and stores only the current path.
type treeSearch struct {
	*generalSearch
	automaton *prune.Automaton
	// costIsLength bounds a path by its proven length, rather than by g and the weighted h.
	costIsLength bool
	// atGoal is given each solution, which it must not keep, and reports whether to stop.
	atGoal func(puzzle.Path) bool

	tiles, goalTiles []uint8
	frames           []*treeFrame // by depth
	path             puzzle.Path
	observer         *treeObserver

	bound int
	// nextBound is the least cost beyond bound, among paths within the depth limit.
	nextBound int
	// leastCut is the least proven length of a solution through any node that was cut off.
	leastCut int
	err      error
}

// treeFrame is a node on the current path, with its children.
type treeFrame struct {
	parent  heuristic.Parent
	count   int
	moves   [4]puzzle.Move
	targets [4]uint8
	values  [4]int
	memos   []byte
}

func (s *generalSearch) newTreeSearch(automaton *prune.Automaton) *treeSearch {
	return &treeSearch{
		generalSearch: s, automaton: automaton,
		tiles: grid.Tiles(s.board), goalTiles: grid.Tiles(s.goal),
		atGoal: func(path puzzle.Path) bool {
			s.result.Moves = append(puzzle.Path{}, path...)
			return true
		},
	}
}

// deepen calls iterate with ever greater bounds until that sets result.Moves.
// It returns the next bound, or unbounded if nothing is left within the depth limit.
func (s *generalSearch) deepen(bound int, iterate func(bound int) (next int, err error)) error {
	var before Iteration
	for {
		next, err := iterate(bound)
		r := &s.result
		r.Iterations = append(r.Iterations, Iteration{bound, r.Generated - before.Generated, r.Expanded - before.Expanded})
		if err != nil || r.Moves != nil {
			return err
		}
		if next == unbounded || r.LowerBound > s.maxDepth {
			return s.exhausted()
		}
		bound, before = next, Iteration{Generated: r.Generated, Expanded: r.Expanded}
	}
}

// iterate is one iteration for deepen.
func (s *treeSearch) iterate(bound int) (int, error) {
	if s.options.Observe != nil {
		s.observer = s.newObserver()
	}
	if stopped := s.walk(bound, s.result.H0); !stopped {
		// The optimal path that the automaton allows was cut off somewhere.
		s.prove(s.leastCut)
	}
	return s.nextBound, s.err
}

// walk searches from the start, whose value is h. It reports whether it was stopped, by atGoal or by s.err.
func (s *treeSearch) walk(bound, h int) bool {
	s.bound, s.nextBound, s.leastCut = bound, unbounded, unbounded
	if s.cutOff(0, h, false) {
		return false
	}
	s.frame(0).parent = heuristic.Parent{Tiles: s.tiles, Blank: s.board.Blank(), Value: h, Memo: s.startMemo}
	return s.expand(0, 0, 0)
}

func (s *treeSearch) frame(g int) *treeFrame {
	if g == len(s.frames) {
		s.frames = append(s.frames, &treeFrame{parent: heuristic.Parent{Tiles: s.tiles}, memos: make([]byte, 4*len(s.startMemo))})
		s.path = append(s.path, 0)
		s.result.PeakFrontier = max(s.result.PeakFrontier, uint64(len(s.frames)))
	}
	return s.frames[g]
}

// price returns a node's cost, and the least length of a solution through it.
func (s *treeSearch) price(g, h int, isGoal bool) (cost, length int) {
	length = g + s.leastToGo(h, isGoal)
	if s.costIsLength {
		return length, length
	}
	return g + s.weight.times(h), length
}

func (s *treeSearch) cutOff(g, h int, isGoal bool) bool {
	cost, length := s.price(g, h, isGoal)
	if length <= s.maxDepth {
		if cost <= s.bound {
			return false
		}
		s.nextBound = min(s.nextBound, cost)
	}
	s.leastCut = min(s.leastCut, length)
	return true
}

// expand searches below the node in frame g, which is child number index of its parent.
func (s *treeSearch) expand(g, index int, state uint16) (stopped bool) {
	f, states := s.frames[g], &s.automaton.Next[state]
	tiles, blank, memoSize := s.tiles, f.parent.Blank, len(s.startMemo)
	count := 0
	for _, m := range s.options.Order {
		if target := s.grid.Next[blank][m&3]; target != grid.Off && states[m&3] != prune.Forbidden {
			f.moves[count], f.targets[count] = m, target
			count++
		}
	}
	f.count = count
	s.result.Expanded++
	if count > 0 {
		s.evaluator.Children(&f.parent, f.targets[:count], f.values[:count], f.memos[:count*memoSize])
	}
	if s.observer != nil {
		s.observer.expanded(g, index, f)
	}

	for i, target := range f.targets[:count] {
		if err := s.admit(s.result.Generated + 1); err != nil {
			s.err = err
			return true
		}
		s.result.Generated++
		tile, h := tiles[target], f.values[i]
		tiles[blank], tiles[target] = tile, 0
		isGoal := s.goalTiles[target] == 0 && bytes.Equal(tiles, s.goalTiles)
		if !s.cutOff(g+1, h, isGoal) {
			s.path[g] = f.moves[i]
			if isGoal {
				stopped = s.atGoal(s.path[:g+1])
			} else {
				child := &s.frame(g + 1).parent
				child.Blank, child.Value, child.Memo = int(target), h, f.memos[i*memoSize:][:memoSize]
				stopped = s.expand(g+1, i, states[f.moves[i]&3])
			}
		}
		tiles[blank], tiles[target] = 0, tile
		if stopped {
			return true
		}
	}
	return false
}
