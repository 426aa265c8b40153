package classic

import (
	"errors"

	"taquin/internal/engine"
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
	// left, if set, is told of an open node that gives way to a successor with a shorter
	// path. A search from both ends also tells it of each node that it expands.
	left func(store *nodestore.Store, id, successor nodestore.ID)
	// atEnd, if set, sees the nodes once the search has stopped.
	atEnd func(store *nodestore.Store)
}

// openChild is a node on its way into OPEN.
type openChild struct {
	id   nodestore.ID
	g, h int
}

// graphSearch expands the first node of OPEN until that is a goal.
type graphSearch struct {
	*search
	graphRules
	store *nodestore.Store
	open  uint64 // the number of nodes in OPEN

	// These describe the node that is being expanded, and its children.
	expansion
	parent   [1]heuristic.Parent
	values   [engine.MaxSteps]int
	memos    []byte
	children [engine.MaxSteps]openChild

	observer *graphObserver
}

// newGraphSearch returns a search whose store the caller must release.
func (s *search) newGraphSearch(rules graphRules, maxBytes int64) *graphSearch {
	store := s.Stores.Get(s.Grid.Cells(), len(s.startMemo), maxBytes)
	if s.Slides() || !s.UnitCosts() {
		store.Widen()
	}
	g := &graphSearch{search: s, graphRules: rules, store: store, memos: make([]byte, engine.MaxSteps*len(s.startMemo))}
	g.parent[0].Tiles = g.tiles[:s.Grid.Cells()]
	if s.Observe != nil {
		g.observer = &graphObserver{graphSearch: g}
	}
	return g
}

func (s *search) searchGraph(rules graphRules) error {
	g := s.newGraphSearch(rules, s.Limits.MaxMemory)
	defer g.store.Release()
	if err := g.openStart(s.result.H0); err != nil {
		return s.asLimit(err)
	}
	run := g.run
	if s.Batch > 1 {
		run = g.runInBatches
	}
	err := run()
	if rules.atEnd != nil {
		rules.atEnd(g.store)
	}
	return s.asLimit(err)
}

// asLimit makes a limit of a store that is full, and returns other errors as they are.
func (s *search) asLimit(err error) error {
	full, is := errors.AsType[*nodestore.Exhausted](err)
	if !is {
		return err
	}
	if !full.Shared {
		full.Limit = max(full.Limit, s.Limits.MaxMemory) // the store may have had only a part
	}
	return engine.Limitf("%v", full)
}

func (s *graphSearch) run() error {
	store, poll := s.store, s.poll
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
		key := s.load(id)
		if s.IsGoal(s.parent[0].Tiles, s.parent[0].Blank) {
			s.result.Moves = s.pathTo(key)
			return nil
		}
		// A search that proves nothing takes its nodes in no order of cost, so it may reopen them without end.
		if s.reopen && s.proves == nil {
			if err := s.checkCircling(s.parent[0].Tiles, 0); err != nil {
				return err
			}
		}
		kept, err := s.expand(id, key)
		if err != nil {
			return err
		}
		if !s.testChildren {
			continue
		}
		if goal := s.goalAmong(kept); goal != nodestore.None {
			s.result.Moves = s.pathTo(store.Key(goal))
			return nil
		}
	}
}

func (s *graphSearch) poll() error { return s.Poll(0) }

// reserve makes room for the children of one node.
func (s *graphSearch) reserve() error { return s.store.Reserve(s.poll) }

// load makes a node the one that is to be expanded.
func (s *graphSearch) load(id nodestore.ID) nodestore.Key {
	key := s.store.Key(id)
	s.store.Unpack(key, &s.tiles)
	s.parent[0].Blank = int(s.store.Node(id).Blank)
	return key
}

// goalAmong returns the kept child that is a goal and open, or None.
func (s *graphSearch) goalAmong(kept int) nodestore.ID {
	for i, child := range s.kept[:kept] {
		if s.leadsToGoal(s.targets[i]) && s.store.Node(child).State() == nodestore.Open {
			return child
		}
	}
	return nodestore.None
}

// leadsToGoal reports whether the child whose blank is in target is a goal.
func (s *graphSearch) leadsToGoal(target uint8) bool {
	tiles, blank := s.parent[0].Tiles, s.parent[0].Blank
	s.slide(tiles, blank, int(target))
	isGoal := s.IsGoal(tiles, int(target))
	s.slide(tiles, int(target), blank)
	return isGoal
}

// openStart opens the start, whose value is h.
func (s *graphSearch) openStart(h int) error {
	if err := s.reserve(); err != nil {
		return err
	}
	tiles := grid.Tiles(s.Start)
	// Boards that the rules cannot tell apart are then one node. An observer needs each tile's own number.
	if !s.IsUsual() && s.Observe == nil {
		peers := s.Game.Peers()
		for cell, tile := range tiles {
			tiles[cell] = uint8(peers[tile])
		}
		s.store.Repeat(tiles)
	}
	key := s.store.Pack(tiles)
	_, place := s.store.Find(key)
	id := s.store.Add(key, place)
	s.reach(id, 0, engine.Step{Target: uint8(s.Start.Blank())}, 0)
	s.store.SetH(id, h)
	copy(s.store.Memo(id), s.startMemo)
	s.open = 1
	s.enqueue(s.store, []openChild{{id, 0, h}})
	return nil
}

// reach records that a step from a cell leads to a node.
func (s *graphSearch) reach(id nodestore.ID, g int, step engine.Step, from uint8) {
	s.store.Node(id).Reach(uint32(g), step.Move, step.Target)
	if s.store.Widened() {
		s.store.ReachFrom(id, g, from)
	}
}

// pathTo walks from a node to the start by undoing each node's move. The
// parent's g is always less, even if it has since been reopened.
func (s *graphSearch) pathTo(key nodestore.Key) puzzle.Path {
	var tiles nodestore.Tiles
	var back puzzle.Path
	for {
		id, _ := s.store.Find(key)
		node := s.store.Node(id)
		if node.G == 0 {
			break
		}
		m := node.Move().Opposite()
		target := s.Grid.Next[node.Blank][m]
		if s.store.Widened() {
			target = s.store.From(id)
		}
		s.store.Unpack(key, &tiles)
		back, key = s.AppendMoves(back, m, int(node.Blank), int(target)), s.slideKey(key, &tiles, node.Blank, target)
	}
	return back.Reversed()
}
