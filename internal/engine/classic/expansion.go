package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// expansion is a node and its children, before they are evaluated.
type expansion struct {
	tiles   nodestore.Tiles
	count   int
	steps   [engine.MaxSteps]engine.Step
	keys    [engine.MaxSteps]nodestore.Key
	kept    [engine.MaxSteps]nodestore.ID // the children that are not duplicates
	targets [engine.MaxSteps]uint8
}

// slideKey returns the key of some tiles after the blank has gone along a row or column.
func (s *graphSearch) slideKey(key nodestore.Key, tiles *nodestore.Tiles, blank, target uint8) nodestore.Key {
	for stride := uint8(s.Grid.Stride(int(blank), int(target))); blank != target; blank += stride {
		key = s.store.Slide(key, tiles[blank+stride], blank+stride, blank)
	}
	return key
}

// expand closes the node that is loaded, and opens its children. It returns how many it kept.
func (s *graphSearch) expand(id nodestore.ID, key nodestore.Key) (int, error) {
	kept, err := s.generate(id, key)
	if err != nil {
		return 0, err
	}
	if kept > 0 {
		parent := &s.parent[0]
		parent.Value, parent.Memo, parent.Targets = s.store.H(id), s.store.Memo(id), s.targets[:kept]
		if err := s.Estimator.Children(s.parent[:], s.values[:], s.memos); err != nil {
			for _, child := range s.kept[:kept] {
				s.store.SetH(child, 0) // the bound is yet to be taken from the open nodes
			}
			return 0, err
		}
		s.openChildren(id, kept)
	}
	if s.observer != nil {
		s.observer.expanded(id, s.kept[:kept])
	}
	return kept, nil
}

// generate closes the node that is loaded, and stores its children. It returns how many it kept.
func (s *graphSearch) generate(id nodestore.ID, key nodestore.Key) (int, error) {
	store, node := s.store, s.store.Node(id)
	count := 0
	for _, step := range s.Steps(int(node.Blank)) {
		if step.Move != node.Move().Opposite() || node.G == 0 {
			s.steps[count], s.keys[count] = step, store.Slide(key, s.tiles[step.Target], step.Target, node.Blank)
			if s.Slides() {
				s.keys[count] = s.slideKey(key, &s.tiles, node.Blank, step.Target)
			}
			count++
		}
	}
	if err := s.admit(s.result.Generated + uint64(count)); err != nil {
		return 0, err
	}
	s.result.Generated += uint64(count)
	s.result.Expanded++
	node.SetState(nodestore.Closed)
	s.open--
	s.count = count

	// Duplicates go first, so that they cost no evaluation.
	store.Warm(s.keys[:count])
	kept, parentG := 0, store.G(id)
	for i, key := range s.keys[:count] {
		step := s.steps[i]
		g := parentG + s.Cost(s.tiles[step.Target])
		child, place := store.Find(key)
		if child == nodestore.None {
			child = store.Add(key, place)
		} else if !s.reopen || store.G(child) <= g {
			continue
		} else if store.Node(child).State() == nodestore.Open {
			// A node cannot leave the middle of its queue, so a new one takes its place.
			store.Node(child).SetState(nodestore.Replaced)
			s.open--
			old := child
			child = store.Add(key, place)
			if s.left != nil {
				s.left(store, old, child)
			}
		}
		s.kept[kept], s.targets[kept] = child, step.Target
		s.reach(child, g, step, node.Blank)
		kept++
	}
	return kept, nil
}

// openChildren queues the kept children that lie within the depth limit.
func (s *graphSearch) openChildren(parent nodestore.ID, kept int) {
	if s.pathmax {
		s.shareValues(parent, kept)
	}
	store, memoSize := s.store, len(s.startMemo)
	opened := 0
	for i, id := range s.kept[:kept] {
		node, h := store.Node(id), s.values[i]
		if node.State() == nodestore.Replaced {
			s.open++ // a later node of its batch took it off the count before it was on
			continue
		}
		g := store.G(id)
		store.SetH(id, h)
		if g+h >= s.maxDepth && g+s.leastToGo(h, s.leadsToGoal(s.targets[i])) > s.maxDepth {
			node.SetState(nodestore.Closed)
			continue
		}
		if memoSize > 0 {
			copy(store.Memo(id), s.memos[i*memoSize:])
		}
		s.children[opened] = openChild{id, g, h}
		opened++
	}
	s.open += uint64(opened)
	s.result.PeakFrontier = max(s.result.PeakFrontier, s.open)
	s.enqueue(store, s.children[:opened])
}
