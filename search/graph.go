package search

import (
	"errors"
	"slices"

	"taquin/internal/engine/nodestore"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// graphRules are what tells one search with OPEN and CLOSED from another.
type graphRules struct {
	// enqueue puts the new children of one node into OPEN. It may reorder them.
	enqueue func(store *nodestore.Store, children []openChild)
	// proves, if set, gives the lower bound that holds while the first node of OPEN has this priority.
	proves func(priority int) int
	// reopen puts a known board into OPEN again when a shorter path reaches it.
	reopen bool
	// testChildren looks for the goal among the children, not among the nodes taken from OPEN.
	testChildren bool
	// atEnd, if set, sees the nodes once the search has stopped.
	atEnd func(store *nodestore.Store)
}

// openChild is a node on its way into OPEN.
type openChild struct {
	id   nodestore.ID
	g, h int
}

// graphSearch expands the first node of OPEN until that is the goal.
type graphSearch struct {
	*generalSearch
	graphRules
	store   *nodestore.Store
	goalKey nodestore.Key
	order   [4]puzzle.Move
	open    uint64 // the number of nodes in OPEN

	// These describe the node that is being expanded, and its children.
	tiles    nodestore.Tiles
	parent   heuristic.Parent
	moves    [4]puzzle.Move
	keys     [4]nodestore.Key
	kept     [4]nodestore.ID // the children that are not duplicates
	targets  [4]uint8
	values   [4]int
	memos    []byte
	children [4]openChild

	observer *graphObserver
}

func (s *generalSearch) searchGraph(rules graphRules) error {
	store := s.solver.general.stores.Get(s.grid.Cells(), len(s.startMemo), s.options.Limits.MaxMemory)
	defer store.Release()
	g := &graphSearch{
		generalSearch: s, graphRules: rules, store: store,
		goalKey: store.Pack(grid.Tiles(s.goal)),
		order:   [4]puzzle.Move(s.options.Order),
		memos:   make([]byte, 4*len(s.startMemo)),
	}
	g.parent.Tiles = g.tiles[:s.grid.Cells()]
	if s.options.Observe != nil {
		g.observer = &graphObserver{graphSearch: g}
	}

	err := g.search()
	if rules.atEnd != nil && store.Len() > 0 {
		rules.atEnd(store)
	}
	if full, is := errors.AsType[*nodestore.Exhausted](err); is {
		return limitError(full.Error())
	}
	return err
}

func (s *graphSearch) search() error {
	store := s.store
	poll := func() error { return s.poll(0) }
	if err := store.Reserve(poll); err != nil {
		return err
	}
	s.openStart()

	for highest := -1; ; {
		if err := store.Reserve(poll); err != nil {
			return err
		}
		id, priority := store.Pop()
		if id == nodestore.None {
			return s.exhausted()
		}
		if priority > highest && s.proves != nil {
			highest = priority
			s.prove(s.proves(priority))
		}
		key := store.Key(id)
		if key == s.goalKey {
			s.recoverPath()
			return nil
		}
		count, err := s.expand(id, key)
		if err != nil {
			return err
		}
		if s.testChildren && slices.Contains(s.keys[:count], s.goalKey) {
			s.recoverPath()
			return nil
		}
	}
}

func (s *graphSearch) openStart() {
	key := s.store.Pack(grid.Tiles(s.board))
	_, place := s.store.Find(key)
	id := s.store.Add(key, place)
	node := s.store.Node(id)
	node.Reach(0, 0, uint8(s.board.Blank()))
	node.H = uint16(s.result.H0)
	copy(s.store.Memo(id), s.startMemo)
	s.open = 1
	s.enqueue(s.store, []openChild{{id, 0, s.result.H0}})
}

// expand closes a node and generates its children, whose number it returns.
func (s *graphSearch) expand(id nodestore.ID, key nodestore.Key) (int, error) {
	store, node := s.store, s.store.Node(id)
	blank, next, g := node.Blank, &s.grid.Next[node.Blank], node.G+1

	store.Unpack(key, &s.tiles)
	count := 0
	for _, m := range s.order {
		if target := next[m&3]; target != grid.Off && (m != node.Move().Opposite() || g == 1) {
			s.moves[count], s.keys[count] = m, store.Slide(key, s.tiles[target], target, blank)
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

	// Duplicates go first, so that they cost no evaluation.
	store.Warm(s.keys[:count])
	kept := 0
	for i, key := range s.keys[:count] {
		child, place := store.Find(key)
		if child == nodestore.None {
			child = store.Add(key, place)
		} else if known := store.Node(child); known.G <= g || !s.reopen {
			continue
		} else if known.State() == nodestore.Open {
			// A node cannot leave the middle of its queue, so a new one takes its place.
			known.SetState(nodestore.Replaced)
			s.open--
			child = store.Add(key, place)
		}
		s.kept[kept], s.targets[kept] = child, next[s.moves[i]&3]
		store.Node(child).Reach(g, s.moves[i], s.targets[kept])
		kept++
	}
	if kept > 0 {
		s.parent.Blank, s.parent.Value, s.parent.Memo = int(blank), int(node.H), store.Memo(id)
		s.openChildren(kept, int(g))
	}
	if s.observer != nil {
		s.observer.expanded(id, count, s.kept[:kept])
	}
	return count, nil
}

// openChildren evaluates the kept children, and queues those within the depth limit.
func (s *graphSearch) openChildren(kept, g int) {
	store, memoSize := s.store, len(s.startMemo)
	s.evaluator.Children(&s.parent, s.targets[:kept], s.values[:kept], s.memos[:kept*memoSize])
	opened := 0
	for i, id := range s.kept[:kept] {
		node, h := store.Node(id), s.values[i]
		node.H = uint16(h)
		if g+h >= s.maxDepth && g+s.leastToGo(h, store.Key(id) == s.goalKey) > s.maxDepth {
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

// recoverPath walks from the goal to the start by undoing each node's move. The
// parent's g is always less, even if it has since been reopened.
func (s *graphSearch) recoverPath() {
	var back puzzle.Path
	for key := s.goalKey; ; {
		id, _ := s.store.Find(key)
		node := s.store.Node(id)
		if node.G == 0 {
			break
		}
		m := node.Move().Opposite()
		target := s.grid.Next[node.Blank][m]
		s.store.Unpack(key, &s.tiles)
		back, key = append(back, m), s.store.Slide(key, s.tiles[target], target, node.Blank)
	}
	s.result.Moves = back.Reversed()
}
