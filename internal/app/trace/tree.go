// Package trace records what a search does, so that it can be shown: the tree
// that it explores, its OPEN and CLOSED lists, and the boards on its path.
package trace

import (
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/search"
)

// Node is a node of a recorded tree.
type Node struct {
	search.Node
	// Children are in the order tried.
	Children []*Node
	// Turn is the node's place among its tree's expansions, from 1, or 0 if none was recorded.
	Turn int
	// OnPath marks the nodes of the solution.
	OnPath bool
	// Added marks a node of the solution that lies beyond the recording. It has no ID.
	Added bool
	// Unreached marks a child that was never generated; see [Tree.MarkUnreached].
	Unreached bool

	parentTurn int
}

// Tree is what one iteration explored, up to a number of expansions.
type Tree struct {
	Root *Node
	// Iteration counts from 0.
	Iteration int
	// Expanded are the recorded expansions, in order. Omitted counts those after them.
	Expanded []*Node
	Omitted  uint64

	open   engine.OpenList
	weight float64
	byID   map[int]*Node
}

func newTree(root search.Node, iteration int, options search.Options) *Tree {
	root.Fate = search.FateOpen
	t := &Tree{Root: &Node{Node: root}, Iteration: iteration, weight: options.Weight}
	entry := catalog.Find(options.Algorithm)
	if entry != nil {
		t.open = entry.Open
	}
	t.byID = map[int]*Node{root.ID: t.Root}
	return t
}

// add records an expansion, if the tree has fewer than limit.
func (t *Tree) add(e search.Expansion, limit int) {
	if len(t.Expanded) >= limit || t.byID[e.Node.ID] == nil {
		t.Omitted++
		return
	}
	node := t.byID[e.Node.ID]
	t.Expanded = append(t.Expanded, node)
	node.Turn = len(t.Expanded)
	for _, child := range e.Children {
		t.byID[child.ID] = &Node{Node: child, parentTurn: node.Turn}
		node.Children = append(node.Children, t.byID[child.ID])
	}
}

// mark marks a solution, and adds those of its nodes that were not recorded.
func (t *Tree) mark(path []search.Node) {
	node := t.Root
	node.OnPath = true
	for _, step := range path[1:] {
		i := slices.IndexFunc(node.Children, func(child *Node) bool { return child.Board.Equal(step.Board) })
		if i < 0 {
			i = len(node.Children)
			node.Children = append(node.Children, &Node{Node: step, Added: true})
		}
		node = node.Children[i]
		node.OnPath = true
	}
}

// MarkUnreached marks the children that an iterative search stopped before, and returns
// their number. An expansion shows all its children, but such a search generates, and counts,
// each only when it has finished with the one before.
func (t *Tree) MarkUnreached(iterations []search.Iteration) (marked int) {
	if t.KeepsClosed() || t.Iteration >= len(iterations) || iterations[t.Iteration].Expanded != uint64(len(t.Expanded)) {
		return 0
	}
	left := iterations[t.Iteration].Generated
	if t.Iteration == 0 {
		left-- // the start is counted, once
	}
	var visit func(*Node)
	visit = func(node *Node) {
		for _, child := range node.Children {
			child.Unreached = left == 0
			if child.Unreached {
				marked++
			} else {
				left--
			}
			visit(child)
		}
	}
	visit(t.Root)
	return marked
}

// F returns the cost by which the search judged a node.
func (t *Tree) F(node *Node) float64 { return F(node.Node, t.weight) }

// F returns g + h, with h multiplied by a weight above 1.
func F(node search.Node, weight float64) float64 {
	return float64(node.G) + max(weight, 1)*float64(node.H)
}

// Recorder watches one search. Its memory depends on its limit, not on the search.
type Recorder struct {
	options search.Options
	limit   int

	opening []*Tree
	room    int // expansions that the opening can still take
	last    *Tree
	seen    uint64
}

// NewRecorder returns a recorder for a search with these options. It keeps the
// first limit expansions of the search, and the first limit of its last iteration.
func NewRecorder(options search.Options, limit int) *Recorder {
	return &Recorder{options: options, limit: limit, room: limit}
}

// Observe records an expansion. It suits search.Options.Observe.
func (r *Recorder) Observe(e search.Expansion) {
	r.seen++
	if r.last == nil || r.last.Iteration != e.Iteration {
		r.last = newTree(e.Node, e.Iteration, r.options)
		if r.room > 0 {
			r.opening = append(r.opening, newTree(e.Node, e.Iteration, r.options))
		}
	}
	r.last.add(e, r.limit)
	if r.room > 0 {
		r.room--
		r.opening[len(r.opening)-1].add(e, r.limit)
	}
}

// Opening returns the search's first expansions, in a tree for each iteration,
// and the number of expansions after them.
func (r *Recorder) Opening() (trees []*Tree, omitted uint64) {
	return r.opening, r.seen - uint64(r.limit-r.room)
}

// Tree returns the tree of the last iteration, with path marked in it. The path
// is as [Path] returns it, and holds only the start if no solution was found.
func (r *Recorder) Tree(path []search.Node) *Tree {
	if r.last == nil {
		r.last = newTree(path[0], 0, r.options)
	}
	if len(path) > 1 {
		r.last.mark(path)
	}
	return r.last
}
