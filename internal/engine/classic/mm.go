package classic

import (
	"cmp"
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// MM is the entry of the search that meets in the middle.
var MM = engine.Algorithm{
	Name: "mm", Title: "MM, meeting in the middle", Optimal: true, Takes: twoWay | engine.Informed, Backward: true,
	Run: run((*search).meetInTheMiddle),
}

// meetInTheMiddle is MM (Holte, Felner, Sharon and Sturtevant, 2016). It takes the node
// of least max(f, 2g) from either OPEN, and the least g among equals, so that neither
// side expands a node beyond half of the optimum. It stops when the best solution
// costs no more than the least priority, the least f of either side, or the sum of
// their least g and one move.
func (s *search) meetInTheMiddle() error {
	var f, g [2]tally
	var rules twoWayRules
	for side := range rules.sides {
		rules.sides[side].newestFirst = true
		rules.sides[side].push = func(graph *graphSearch, c openChild) {
			priority := max(c.g+c.h, 2*c.g)
			graph.queue(c, priority, priority/2-c.g)
			f[side].add(c.g+c.h, 1)
			g[side].add(c.g, 1)
		}
		rules.sides[side].left = func(store *nodestore.Store, id, _ nodestore.ID) {
			f[side].add(store.G(id)+store.H(id), -1)
			g[side].add(store.G(id), -1)
		}
	}
	rules.next = func(priority [2]int) (int, int) {
		side := lesserSide(priority)
		return side, max(priority[side], f[forward].least(), f[backward].least(), g[forward].least()+g[backward].least()+1)
	}
	return s.searchBothWays(rules)
}

// tally counts the nodes of OPEN that have each value, from the least up.
type tally []tallied

type tallied struct{ value, count int }

func (t tally) least() int { return t[0].value }

func (t *tally) add(value, count int) {
	i, found := slices.BinarySearchFunc(*t, value, func(a tallied, value int) int { return cmp.Compare(a.value, value) })
	if !found {
		*t = slices.Insert(*t, i, tallied{value, 0})
	}
	(*t)[i].count += count
	if (*t)[i].count == 0 {
		*t = slices.Delete(*t, i, i+1)
	}
}
