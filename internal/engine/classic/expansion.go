package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// expansion is a node and its children, before they are evaluated.
type expansion struct {
	id    nodestore.ID
	key   nodestore.Key
	tiles nodestore.Tiles
	board []uint8 // the tiles that are in use
	blank uint8
	// h is kept here, since a later node of the batch may reopen this one.
	h int

	count int
	steps [engine.MaxSteps]engine.Step
	keys  [engine.MaxSteps]nodestore.Key
	// The first keptCount of these are the children that are not duplicates.
	kept      [engine.MaxSteps]nodestore.ID
	targets   [engine.MaxSteps]uint8
	keptCount int
}

// load makes a node the one that is to be expanded, and returns its board.
func (s *graphSearch) load(id nodestore.ID) (tiles []uint8, blank int) {
	if s.waiting == len(s.expansions) {
		s.growBatch()
	}
	e := s.expansions[s.waiting]
	s.expansion, e.id, e.key, e.blank = e, id, s.store.Key(id), s.store.Node(id).Blank
	s.store.Unpack(e.key, &e.tiles)
	return e.board, int(e.blank)
}

// expand closes a node, and opens its children.
func (s *graphSearch) expand(id nodestore.ID) error {
	s.load(id)
	if err := s.generate(); err != nil {
		return err
	}
	return s.evaluate()
}

// generate closes the node that is loaded, and stores its children. They wait for their values in the batch.
func (s *graphSearch) generate() error {
	store, e := s.store, s.expansion
	if err := store.Reserve(s.poll); err != nil {
		return err
	}
	node, parentG, count := store.Node(e.id), store.G(e.id), 0
	back := node.Move().Opposite()
	for _, step := range s.Steps(int(e.blank)) {
		if step.Move == back && parentG > 0 {
			continue
		}
		key, blank := e.key, e.blank
		if count > 0 && e.steps[count-1].Move == step.Move { // a longer slide goes on from the one before it
			key, blank = e.keys[count-1], e.steps[count-1].Target
		}
		e.steps[count], e.keys[count] = step, store.Slide(key, e.tiles[step.Target], step.Target, blank)
		count++
	}
	if err := s.admit(s.result.Generated + uint64(count)); err != nil {
		return err
	}
	s.result.Generated += uint64(count)
	s.result.Expanded++
	node.SetState(nodestore.Closed)
	s.open--

	// Duplicates go first, so that they cost no evaluation.
	store.Warm(e.keys[:count])
	kept := 0
	for i, key := range e.keys[:count] {
		step := e.steps[i]
		g := parentG + s.Cost(e.tiles[step.Target])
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
		e.kept[kept], e.targets[kept] = child, step.Target
		store.Reach(child, g, step.Move, e.blank, step.Target)
		kept++
	}
	e.count, e.keptCount, e.h = count, kept, store.H(e.id)
	s.waiting++
	return nil
}

// goalChild returns the kept child that is a goal and open, or None.
func (s *graphSearch) goalChild() nodestore.ID {
	for i, child := range s.kept[:s.keptCount] {
		target := int(s.targets[i])
		if s.MayEndIn(target) && s.leadsToGoal(s.board, int(s.blank), target) && s.store.Node(child).State() == nodestore.Open {
			return child
		}
	}
	return nodestore.None
}
