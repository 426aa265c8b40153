package classic

import (
	"cmp"
	"slices"
	"unsafe"

	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
	"taquin/internal/heuristic"
)

// batch holds expansions whose children wait for one call of the heuristic, as in
// DeepCubeA (Agostinelli, McAleer, Shmakov and Baldi, 2019).
type batch struct {
	// The first of these are waiting.
	expansions []*expansion
	waiting    int

	parents  []heuristic.Parent
	values   []int
	memos    []byte
	children [engine.MaxSteps]openChild
}

func (s *graphSearch) growBatch() {
	e := new(expansion)
	e.board = e.tiles[:s.Grid.Cells()]
	s.expansions, s.parents = append(s.expansions, e), append(s.parents, heuristic.Parent{})
	s.values = append(s.values, make([]int, engine.MaxSteps)...)
	s.memos = append(s.memos, make([]byte, engine.MaxSteps*len(s.startMemo))...)
	s.store.Count(int64(unsafe.Sizeof(*e)+unsafe.Sizeof(s.parents[0])) + int64(engine.MaxSteps*(8+len(s.startMemo))))
}

// evaluate asks for the values of all the children that wait, and opens them.
func (s *graphSearch) evaluate() error {
	waiting, parents := s.expansions[:s.waiting], 0
	for _, e := range waiting {
		if e.keptCount > 0 {
			p := &s.parents[parents]
			p.Tiles, p.Blank, p.Targets = e.board, int(e.blank), e.targets[:e.keptCount]
			p.Value, p.Memo = e.h, s.store.Memo(e.id)
			parents++
		}
	}
	if err := s.Estimator.Children(s.parents[:parents], s.values, s.memos); err != nil {
		return err
	}
	s.waiting = 0
	first := 0
	for _, e := range waiting {
		s.expansion = e
		s.openChildren(s.values[first:][:e.keptCount], s.memos[first*len(s.startMemo):])
		first += e.keptCount
		if s.observer != nil {
			s.observer.expanded()
		}
	}
	return nil
}

// openChildren queues the kept children that lie within the depth limit.
func (s *graphSearch) openChildren(values []int, memos []byte) {
	if s.pathmax && len(values) > 0 {
		s.shareValues(values)
	}
	store, memoSize, opened := s.store, len(s.startMemo), s.children[:0]
	for i, h := range values {
		id := s.kept[i]
		node, g := store.Node(id), store.G(id)
		if node.State() == nodestore.Replaced {
			s.open++ // a later node of its batch took it off the count before it was on
			continue
		}
		store.SetH(id, h)
		if g+h >= s.maxDepth && g+s.leastToGo(h, s.leadsToGoal(s.board, int(s.blank), int(s.targets[i]))) > s.maxDepth {
			node.SetState(nodestore.Closed)
			continue
		}
		if memoSize > 0 {
			copy(store.Memo(id), memos[i*memoSize:])
		}
		opened = append(opened, openChild{id, g, h})
	}
	s.open += uint64(len(opened))
	s.result.PeakFrontier = max(s.result.PeakFrontier, s.open)
	if s.byValue {
		slices.SortStableFunc(opened, func(a, b openChild) int { return cmp.Compare(s.exactValue(a), s.exactValue(b)) })
	}
	for i, c := range opened {
		if s.newestFirst {
			c = opened[len(opened)-1-i]
		}
		s.push(s, c)
	}
}

// exactValue returns a node's h before it was rounded.
func (s *graphSearch) exactValue(c openChild) float64 {
	if s.exact == nil {
		return float64(c.h)
	}
	return s.exact(c.h, s.store.Memo(c.id))
}
