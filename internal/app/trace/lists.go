package trace

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"taquin/search"
)

// Step is an expansion, with the two lists as they stand after it. The lists
// are valid until the next step.
type Step struct {
	Node *Node
	// Open holds the nodes that wait, the most urgent first.
	Open []*Node
	// Closed holds the nodes that have been expanded, the oldest first.
	Closed []*Node
	// Replaced holds the nodes that left Open for a child with a shorter way to their board.
	Replaced []*Node
}

// Steps replays the tree's expansions.
func (t *Tree) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		var open, closed []*Node
		ofBoard := map[string]*Node{t.Root.Board.String(): t.Root}
		for _, node := range t.Expanded {
			open, closed = without(open, node), append(closed, node)
			var replaced []*Node
			for _, child := range node.Children {
				if child.Added || child.Fate != search.FateOpen {
					continue
				}
				if t.KeepsClosed() {
					board := child.Board.String()
					if slices.Contains(open, ofBoard[board]) {
						replaced = append(replaced, ofBoard[board])
					}
					open, closed = without(open, ofBoard[board]), without(closed, ofBoard[board])
					ofBoard[board] = child
				}
				place, _ := slices.BinarySearchFunc(open, child, t.compare)
				open = slices.Insert(open, place, child)
			}
			if !yield(Step{node, open, closed, replaced}) {
				return
			}
		}
	}
}

func without(list []*Node, node *Node) []*Node {
	return slices.DeleteFunc(list, func(listed *Node) bool { return listed == node })
}

// KeepsClosed reports whether the algorithm remembers boards. The iterative ones
// do not, so one board may be in their lists twice.
func (t *Tree) KeepsClosed() bool { return t.open.Closed }

// Priority returns the name and the value of what orders OPEN.
func (t *Tree) Priority(node *Node) (name string, value float64) {
	switch t.open.By {
	case "g":
		return "g", float64(node.G)
	case "h":
		return "h", float64(node.H)
	}
	return "f", t.F(node)
}

// compare orders OPEN by the algorithm's priority. Ties go as the search went on to break
// them and, among nodes that it never expanded, such as the goal, as it would have.
func (t *Tree) compare(a, b *Node) int {
	urgency := func(node *Node) float64 {
		if !t.open.Queue {
			return -float64(node.G)
		}
		_, value := t.Priority(node)
		return value
	}
	turn := func(node *Node) int { return cmp.Or(node.Turn, math.MaxInt) }
	tie := 0
	if t.open.Queue && t.open.By == "f" {
		tie = cmp.Or(cmp.Compare(b.G, a.G), cmp.Compare(b.parentTurn, a.parentTurn))
	} else if t.open.By == "h" {
		tie = cmp.Compare(a.H, b.H)
	}
	return cmp.Or(cmp.Compare(urgency(a), urgency(b)), cmp.Compare(turn(a), turn(b)), tie, cmp.Compare(a.ID, b.ID))
}
