package pattern

import (
	"taquin/internal/grid"
	"taquin/puzzle"
)

// graph has the moves between an index's cohorts. A build follows each in many layers,
// and with few tiles it would take longer to find them than to follow them.
type graph struct {
	// nodes has the cohorts by the parity of their cells on dark squares. Those of one set are together.
	nodes [2][]node
	edges []edge
}

type node struct {
	set    grid.Set
	cohort uint32
	// Its edges are those from first up to end.
	first, end uint32
}

// edge is a move out of a cohort: the cohort that it leads to, and below that its span.
type edge uint32

const spanBits = 7 // for MaxTiles * MaxTiles spans

func newEdge(cohort int, move span) edge { return edge(cohort<<spanBits | move.number()) }

func (e edge) cohort() int { return int(e >> spanBits) }

func (e edge) shuffle(all *shuffles) *shuffle { return all[e%(1<<spanBits)] }

// edgesOf counts the ways to choose two adjacent cells, a tile on one of them, and cells for the other tiles.
func edgesOf(index *Index) int {
	g := index.Grid
	return 2 * (2*g.Cells() - g.Width - g.Height) * binomial(g.Cells()-2, index.shape.tiles-1)
}

func graphBytes(index *Index) int64 { return 16*int64(index.Cohorts()) + 4*int64(edgesOf(index)) }

func parityOf(g *grid.Grid, set grid.Set) uint32 { return uint32((set & g.Dark).Len() % 2) }

func newGraph(index *Index) graph {
	// The two parities have nearly as many cohorts as each other.
	room := index.Cohorts()/2 + index.Cohorts()/16
	moves := graph{[2][]node{make([]node, 0, room), make([]node, 0, room)}, make([]edge, 0, edgesOf(index))}
	g := index.Grid
	for set := range index.Sets {
		free, nodes := g.All()&^set, &moves.nodes[parityOf(g, set)]
		for cohort := index.Cohort(index.Key(set), free.First()); free != 0; cohort++ {
			region, first := g.Region(set, free.First()), len(moves.edges)
			free &^= region
			moves.edges = appendEdges(moves.edges, index, set, region)
			*nodes = append(*nodes, node{set, uint32(cohort), uint32(first), uint32(len(moves.edges))})
		}
	}
	return moves
}

func appendEdges(edges []edge, index *Index, set, region grid.Set) []edge {
	for m, cells := range index.Grid.Into(region) {
		for cells &= set; cells != 0; cells &= cells - 1 {
			from := cells.First()
			to := int(index.Grid.Next[from][puzzle.Move(m)])
			edges = append(edges, newEdge(index.Cohort(index.Key(set^1<<from^1<<to), from), spanOf(set, from, to)))
		}
	}
	return edges
}
