package ida

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/pdb"
	"taquin/puzzle"
)

// walkKernel goes down from random boards, and shows check each batch of parents.
func walkKernel(t *testing.T, kind pdb.Kind, check func(e *Engine, parents []*node)) {
	for _, c := range []struct {
		goal      puzzle.Board
		partition string
	}{
		{testutil.Goal(t, "last", 2, 2), ""},
		{testutil.Goal(t, "snail", 3, 3), ""},
		{testutil.Goal(t, "first", 4, 4), "1..4/5..8/9..12+5-5-5"},
		{testutil.Goal(t, "snail", 4, 4), "5-5-5+1..4+2,3,6"},
		{testutil.Goal(t, "last", 4, 4), "1..3+4,7,8+1,9,10+2,11,12+3,13,14"},
		{testutil.Goal(t, "last", 5, 2), "1..9"},
		{testutil.Goal(t, "snail", 3, 8), "1,5,9,23/2..4"},
		{testutil.Goal(t, "last", 12, 2), "1,2,13,14/10..12,23"},
		{testutil.Goal(t, "first", 5, 5), "1,2,6,24/3,4,17,18/20..23+5,10,15,16/7..9+1,2,6,24/11..14"},
	} {
		e := New(heuristicOf(t, c.goal, c.partition, kind), Settings{})
		rng := rand.New(rand.NewPCG(7, 8))
		for range 3 {
			parents := []*node{e.newNodes(1).at(0)}
			_, err := e.makeStart(grid.Tiles(puzzle.Random(c.goal, rng)), parents[0])
			must(t, err)
			for depth := 0; depth < min(30, e.maxDepth()) && len(parents) > 0; depth++ {
				check(e, parents)
				parents = childrenOf(e, parents, math.MaxUint8)
				rng.Shuffle(len(parents), func(i, j int) { parents[i], parents[j] = parents[j], parents[i] })
				parents = parents[:min(len(parents), maxBatch)]
			}
		}
	}
}

func childrenOf(e *Engine, parents []*node, limit uint8) (children []*node) {
	w, out := e.takeWorker(), e.newNodes(4*len(parents)+1)
	defer e.workers.Put(w)
	w.count = 0
	for _, parent := range parents {
		w.add(e, parent)
	}
	for i := range w.expand(e, out.memory, limit) {
		children = append(children, out.at(i))
	}
	return children
}

func worstLevel(e *Engine, n *node) uint8 { return slices.Max(n.levels()[:e.views]) }

func TestChildrenEqualNodesMadeFromScratch(t *testing.T) {
	for _, kind := range []pdb.Kind{pdb.ZeroAware, pdb.Classic} {
		walkKernel(t, kind, func(e *Engine, parents []*node) {
			fresh := e.newNodes(1).at(0)
			for _, n := range parents[:min(len(parents), 12)] {
				tiles := slices.Clone(n.tiles[:e.heuristic.Grid.Cells()])
				for cell := range tiles {
					tiles[cell] /= uint8(e.pairs)
				}
				h, err := e.makeStart(tiles, fresh)
				must(t, err)
				if !slices.Equal(e.bytes(n)[e.slotsOffset:], e.bytes(fresh)[e.slotsOffset:]) || int(worstLevel(e, n)) != (int(n.depth)+h)/2 {
					t.Fatalf("goal %v, %v: the node %v differs from %v", e.heuristic.Goal, kind, e.bytes(n), e.bytes(fresh))
				}
			}
		})
	}
}

func TestEveryKernelKeepsWhatReadingAllViewsKeeps(t *testing.T) {
	var staged, cut int
	walkKernel(t, pdb.ZeroAware, func(e *Engine, parents []*node) {
		// A search expands only nodes within its limit. Copies of them fill a batch that is read in stages.
		limit := worstLevel(e, parents[0])
		narrow := slices.DeleteFunc(slices.Clone(parents), func(n *node) bool { return worstLevel(e, n) > limit })
		fastest, atlas := e.kernel, e.atlas
		defer func() { e.kernel, e.atlas = fastest, atlas }()
		for _, batch := range [][]*node{narrow[:min(len(narrow), 8)], slices.Repeat(narrow, maxBatch)[:maxBatch]} {
			e.kernel, e.atlas = portable{}, nil
			want := childrenOf(e, batch, limit)
			cut += len(childrenOf(e, batch, math.MaxUint8)) - len(want)
			for _, k := range []kernel{portable{}, fastest} {
				e.kernel, e.atlas = k, atlas
				got := childrenOf(e, batch, limit)
				if !slices.EqualFunc(got, want, func(a, b *node) bool { return bytes.Equal(e.bytes(a), e.bytes(b)) }) {
					t.Fatalf("%T, goal %v, %d parents: its %d children differ from the %d that are right", k, e.heuristic.Goal, len(batch), len(got), len(want))
				}
			}
		}
		if atlas != nil {
			staged++
		}
	})
	if staged == 0 || cut == 0 {
		t.Errorf("%d batches were read in stages, and %d children cut", staged, cut)
	}
}
