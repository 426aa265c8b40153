// Package predict foretells the effort of IDA* from how a heuristic's values are distributed.
//
// Korf, Reid and Edelkamp (2001) count the nodes that one complete iteration with
// parent pruning expands: those of the brute-force tree at each depth g, times the
// chance that h is at most the bound less g. Averaged over all starts that is exact
// for a consistent heuristic, if the chance is taken for each cell of the blank.
// Clausecker and Schintke's eta (2021) is the mean of b^-h, to which the count is
// proportional at large bounds.
package predict

import (
	"math"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// byCell holds a number for each cell of the blank.
type byCell [grid.MaxCells]float64

// Tree is the brute-force tree with parent pruning, averaged over the start's blank.
type Tree struct {
	cells int
	// nodes counts those at each depth.
	nodes []byCell
	// Branching is the factor by which the tree grows with each move, in the limit.
	Branching float64
	// equilibrium is the share of the deep nodes.
	equilibrium byCell
}

// MaxBound is the greatest bound of a prediction. The tree has settled long before that depth.
const MaxBound = 400

// NewTree returns the tree of a board size.
func NewTree(g *grid.Grid) *Tree {
	t := &Tree{cells: g.Cells(), nodes: make([]byCell, MaxBound+1)}
	const noMove = 4
	var arrived [noMove + 1]byCell // by the last move
	for cell := range t.cells {
		arrived[noMove][cell] = 1 / float64(t.cells)
	}
	totals := make([]float64, len(t.nodes))
	for depth := range t.nodes {
		var next [noMove + 1]byCell
		for last := range arrived {
			for cell, count := range arrived[last][:t.cells] {
				t.nodes[depth][cell] += count
				totals[depth] += count
				for m, target := range g.Next[cell] {
					if target != grid.Off && int(puzzle.Move(m).Opposite()) != last {
						next[m][target] += count
					}
				}
			}
		}
		arrived = next
	}
	// Even and odd depths may grow at different rates, so take one of each.
	t.Branching = math.Sqrt(totals[MaxBound] / totals[MaxBound-2])
	for _, depth := range []int{MaxBound - 1, MaxBound} {
		for cell := range t.cells {
			t.equilibrium[cell] += t.nodes[depth][cell] / totals[depth] / 2
		}
	}
	return t
}

// Distribution gives, for each value of h, the share of all solvable boards that
// have that value and the blank in each cell.
type Distribution []byCell

func (d *Distribution) add(value, blank int, share float64) {
	for len(*d) <= value {
		*d = append(*d, byCell{})
	}
	(*d)[value][blank] += share
}

// AtMost returns the share of the boards whose h is at most value.
func (d Distribution) AtMost(value int) (share float64) {
	for _, shares := range d[:min(value+1, len(d))] {
		for _, s := range shares {
			share += s
		}
	}
	return share
}

// Expanded predicts the nodes that a complete iteration expands.
func (t *Tree) Expanded(d Distribution, bound int) (nodes float64) {
	var atMost byCell
	for value := 0; value <= bound; value++ {
		for cell := range t.cells {
			if value < len(d) {
				atMost[cell] += d[value][cell] * float64(t.cells)
			}
			nodes += t.nodes[bound-value][cell] * atMost[cell]
		}
	}
	return nodes
}

// Eta returns the mean of b^-h, with boards weighted as deep nodes are.
func (t *Tree) Eta(d Distribution) (eta float64) {
	for value, shares := range d {
		for cell, share := range shares[:t.cells] {
			eta += share * float64(t.cells) * t.equilibrium[cell] * math.Pow(t.Branching, -float64(value))
		}
	}
	return eta
}
