package classic

import (
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
	"taquin/internal/grid"
)

// childOf returns the child that a legal move makes.
func (s *search) childOf(parent engine.Node, id int, step engine.Step, h int, fate engine.Fate) engine.Node {
	board, _ := parent.Board.Apply(s.AppendMoves(nil, step.Move, parent.Board.Blank(), int(step.Target))...)
	return engine.Node{ID: id, Board: board, Move: step.Move, G: parent.G + s.Cost(uint8(board.Tile(parent.Board.Blank()))), H: h, Fate: fate}
}

// graphObserver tells Task.Observe of the expansions of a graph search.
type graphObserver struct {
	*graphSearch
	// ids gives the Node.ID of each stored node. Duplicates get IDs too, but are not stored.
	ids    []int
	lastID int
}

// expanded reports the node that is loaded.
func (o *graphObserver) expanded() {
	o.ids = append(o.ids, make([]int, o.store.Len()+1-len(o.ids))...)
	node, move := o.stored(o.id), o.store.Node(o.id).Move()
	e := engine.Expansion{Node: engine.Node{ID: o.ids[o.id], Board: grid.Board(o.Grid.Size, o.board), Move: move, G: node.g, H: node.h, Fate: engine.Opened}}

	for i, key := range o.keys[:o.count] {
		o.lastID++
		child, _ := o.store.Find(key)
		stored, fate := o.store.Node(child), engine.Duplicate
		if slices.Contains(o.kept[:o.keptCount], child) {
			o.ids[child], fate = o.lastID, engine.Opened
			if stored.State() == nodestore.Closed {
				fate = engine.CutOff
			}
		}
		e.Children = append(e.Children, o.childOf(e.Node, o.lastID, o.steps[i], o.store.H(child), fate))
	}
	o.Observe(e)
}

// treeObserver tells Task.Observe of the expansions of one iteration of a tree search.
type treeObserver struct {
	*treeSearch
	// path holds the children of each node on the current path, after the start by itself.
	path   [][]engine.Node
	lastID int
}

// expanded reports the node at a depth, which is child number index of its parent.
func (o *treeObserver) expanded(depth, index int, f *treeFrame) {
	e := engine.Expansion{Node: o.path[depth][index], Iteration: len(o.result.Iterations)}
	for i, target := range f.parent[0].Targets {
		o.lastID++
		child := o.childOf(e.Node, o.lastID, engine.Step{Move: f.moves[i], Target: target}, f.values[i], engine.Opened)
		cost, length := o.assess(child.G, child.H, o.IsGoal(grid.Tiles(child.Board), child.Board.Blank()))
		if cost > o.bound || length > o.maxDepth {
			child.Fate = engine.CutOff
		}
		e.Children = append(e.Children, child)
	}
	o.path = append(o.path[:depth+1], slices.Clone(e.Children))
	o.Observe(e)
}
