package classic

import (
	"taquin/internal/engine/nodestore"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// graphRules are what tells one search with OPEN and CLOSED from another.
type graphRules struct {
	// push puts a node into OPEN.
	push func(*graphSearch, openChild)
	// newestFirst puts a node before its equals, and a node's first child before the others.
	newestFirst bool
	// byValue takes a node's children in the order of their h, and not in that of the moves.
	byValue bool
	// proves, if set, gives the lower bound that holds while the first node of OPEN has this priority.
	proves func(priority int) int
	// reopen puts a known board into OPEN again when a shorter path reaches it.
	reopen bool
	// testChildren looks for the goal among the children, not among the nodes taken from OPEN.
	testChildren bool
	// halved gives the store only half of the memory limit.
	halved bool
	// left, if set, is told of an open node that gives way to a successor with a shorter
	// path. A search from both ends also tells it of each node that it expands.
	left func(store *nodestore.Store, id, successor nodestore.ID)
}

// openChild is a node on its way into OPEN.
type openChild struct {
	id   nodestore.ID
	g, h int
}

// graphSearch keeps every node, in OPEN or in CLOSED.
type graphSearch struct {
	*search
	graphRules
	store *nodestore.Store
	open  uint64 // the number of nodes in OPEN

	// expansion is the node that is loaded. It is one of the batch.
	*expansion
	batch
	observer *graphObserver
}

// withGraph opens the start in a new store, which lasts as long as the work.
func (s *search) withGraph(rules graphRules, work func(*graphSearch) error) error {
	tiles := grid.Tiles(s.Start)
	// Boards that the rules cannot tell apart are then one node. An observer needs each tile's own number.
	if !s.IsUsual() && s.Observe == nil {
		peers := s.Game.Peers()
		for cell, tile := range tiles {
			tiles[cell] = uint8(peers[tile])
		}
	}
	store := s.Stores.Get(tiles, len(s.startMemo), s.Limits.MaxMemory)
	store.Halved = rules.halved
	defer store.Release()
	if s.Slides() || !s.UnitCosts() {
		store.Widen()
	}
	g := &graphSearch{search: s, graphRules: rules, store: store, open: 1}
	if s.Observe != nil {
		g.observer = &graphObserver{graphSearch: g}
	}
	if err := store.Reserve(s.poll); err != nil {
		return err
	}
	key := store.Pack(tiles)
	_, place := store.Find(key)
	start := store.Add(key, place)
	store.Reach(start, 0, 0, 0, uint8(s.Start.Blank()))
	store.SetH(start, s.startValue)
	copy(store.Memo(start), s.startMemo)
	g.push(g, g.stored(start))
	return work(g)
}

func (s *search) poll() error { return s.Poll(0) }

func (s *graphSearch) stored(id nodestore.ID) openChild {
	return openChild{id, s.store.G(id), s.store.H(id)}
}

// queue is for the rules' push. OPEN gives out the least priority, and then the greatest rank.
func (s *graphSearch) queue(c openChild, priority, rank int) {
	s.store.Push(c.id, priority, rank, s.newestFirst)
}

// pushInTurn leaves the order to the nodes' age.
func (s *graphSearch) pushInTurn(c openChild) { s.queue(c, 0, 0) }

// searchGraph expands the first node of OPEN until that is a goal.
func (s *search) searchGraph(rules graphRules) error { return s.withGraph(rules, (*graphSearch).run) }

// run takes up to Task.Batch nodes from OPEN at a time. Only the first of them has the
// least priority for certain, so only that one proves anything.
func (s *graphSearch) run() error {
	for highest := -1; ; {
		id, priority := s.store.Pop()
		isFirst := s.waiting == 0
		if isFirst && id == nodestore.None {
			return s.exhausted()
		}
		if isFirst && priority > highest && s.proves != nil {
			highest = priority
			s.prove(s.proves(priority))
		}
		switch {
		case id == nodestore.None:
		case !s.IsGoal(s.load(id)):
			// A search that proves nothing takes its nodes in no order of cost, so it may reopen them without end.
			if s.reopen && s.proves == nil {
				if err := s.checkCircling(s.board, 0); err != nil {
					return err
				}
			}
			if err := s.generate(); err != nil {
				return err
			}
			if s.waiting < s.Batch {
				continue
			}
		case isFirst || s.proves == nil:
			s.result.Moves = s.pathTo(id)
			return s.evaluate()
		default:
			s.push(s, s.stored(id)) // a child that waits may yet lead to a shorter path
		}
		if err := s.evaluate(); err != nil {
			return err
		}
		if !s.testChildren {
			continue
		}
		goal := s.goalChild()
		if goal != nodestore.None {
			s.result.Moves = s.pathTo(goal)
			return nil
		}
	}
}

// pathTo walks from a node to the start by undoing each node's move. The
// parent's g is always less, even if it has since been reopened.
func (s *graphSearch) pathTo(id nodestore.ID) puzzle.Path {
	var tiles nodestore.Tiles
	var back puzzle.Path
	for s.store.G(id) > 0 {
		node := s.store.Node(id)
		m := node.Move().Opposite()
		target := s.Grid.Next[node.Blank][m]
		if s.Slides() {
			target = s.store.From(id)
		}
		s.store.Unpack(s.store.Key(id), &tiles)
		s.slide(tiles[:], int(node.Blank), int(target))
		back = s.AppendMoves(back, m, int(node.Blank), int(target))
		id, _ = s.store.Find(s.store.Pack(tiles[:s.Grid.Cells()]))
	}
	return back.Reversed()
}
