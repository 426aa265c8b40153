package search

import (
	"slices"

	"taquin/internal/engine/nodestore"
	"taquin/puzzle"
)

// childOf returns the child that a legal move makes.
func childOf(parent Node, id int, m puzzle.Move, h int, fate Fate) Node {
	board, _ := parent.Board.Apply(m)
	return Node{ID: id, Board: board, Move: m, G: parent.G + 1, H: h, Fate: fate}
}

// graphObserver tells Options.Observe of the expansions of a graph search.
type graphObserver struct {
	*graphSearch
	// ids gives the Node.ID of each stored node. Duplicates get IDs too, but are not stored.
	ids    []int
	lastID int
}

// expanded reports a node that had count children, of which some were kept.
func (o *graphObserver) expanded(id nodestore.ID, count int, kept []nodestore.ID) {
	o.ids = append(o.ids, make([]int, o.store.Len()+1-len(o.ids))...)
	tiles := make([]int, len(o.parent.Tiles))
	for cell, tile := range o.parent.Tiles {
		tiles[cell] = int(tile)
	}
	board, _ := puzzle.NewBoard(o.grid.Size, tiles) // moves keep the tiles a permutation
	node := o.store.Node(id)
	e := Expansion{Node: Node{ID: o.ids[id], Board: board, Move: node.Move(), G: int(node.G), H: int(node.H), Fate: FateOpen}}

	for i, key := range o.keys[:count] {
		o.lastID++
		child, _ := o.store.Find(key)
		stored, fate := o.store.Node(child), FateDuplicate
		if slices.Contains(kept, child) {
			o.ids[child], fate = o.lastID, FateOpen
			if stored.State() == nodestore.Closed {
				fate = FateCutOff
			}
		}
		e.Children = append(e.Children, childOf(e.Node, o.lastID, o.moves[i], int(stored.H), fate))
	}
	o.options.Observe(e)
}

// treeObserver tells Options.Observe of the expansions of one iteration of a tree search.
type treeObserver struct {
	*treeSearch
	// path holds the children of each node on the current path, after the start by itself.
	path   [][]Node
	lastID int
}

func (s *treeSearch) newObserver() *treeObserver {
	return &treeObserver{treeSearch: s, path: [][]Node{{{Board: s.board, H: s.result.H0, Fate: FateOpen}}}}
}

// expanded reports the node at depth g, which is child number index of its parent.
func (o *treeObserver) expanded(g, index int, f *treeFrame) {
	e := Expansion{Node: o.path[g][index], Iteration: len(o.result.Iterations)}
	for i := range f.count {
		o.lastID++
		child := childOf(e.Node, o.lastID, f.moves[i], f.values[i], FateOpen)
		if cost, length := o.price(child.G, child.H, child.Board.Equal(o.goal)); cost > o.bound || length > o.maxDepth {
			child.Fate = FateCutOff
		}
		e.Children = append(e.Children, child)
	}
	o.path = append(o.path[:g+1], slices.Clone(e.Children))
	o.options.Observe(e)
}
