package ida

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/pdb"
	"taquin/puzzle"
)

// walkKernel expands batch after batch from random boards, and shows check each batch with its children.
func walkKernel(t *testing.T, kind pdb.Kind, check func(portable *Engine, b *batch, parents, children nodes)) {
	for _, c := range []struct {
		goal      puzzle.Board
		partition string
	}{
		{testutil.Goal(t, "last", 2, 2), ""},
		{testutil.Goal(t, "snail", 3, 3), ""},
		{testutil.Goal(t, "first", 4, 4), "6-6-3+5-5-5"},
		{testutil.Goal(t, "snail", 4, 4), "5-5-5+1..4"},
		{testutil.Goal(t, "last", 5, 2), "1..7"},
		{testutil.Goal(t, "snail", 3, 8), "1,5,9,23/2..4"},
		{testutil.Goal(t, "last", 12, 2), "1,2,13,14/10..12,23"},
		{testutil.Goal(t, "first", 5, 5), "1,2,6,24/3,4,17,18/20..23+5,10,15,16/7..9+1,2,6,24/11..14"},
	} {
		e := New(heuristicOf(t, c.goal, c.partition, kind), Settings{Portable: true})
		rng := rand.New(rand.NewPCG(7, 8))
		parents, children, b := e.newNodes(maxBatch), e.newNodes(4*maxBatch), new(batch)
		for range 4 {
			_, err := e.makeStart(grid.Tiles(puzzle.Random(c.goal, rng)), parents.at(0))
			must(t, err)
			for depth, count := 0, 1; depth < min(40, e.maxDepth()); depth++ {
				b.count = 0
				for i := range count {
					b.add(e, parents, i)
				}
				made := b.expand(e, parents, children.memory, keepAll)
				check(e, b, parents, nodes{children.span(0, made), e.nodeSize})
				count = min(made, 9)
				for i, child := range rng.Perm(made)[:count] {
					copy(parents.span(i, i+1), children.span(child, child+1))
				}
			}
		}
	}
}

func TestChildrenEqualNodesMadeFromScratch(t *testing.T) {
	for _, kind := range []pdb.Kind{pdb.ZeroAware, pdb.Classic} {
		walkKernel(t, kind, func(e *Engine, b *batch, _, children nodes) {
			fresh := e.newNodes(1).at(0)
			for i := range b.count {
				child := children.at(i)
				h, err := e.makeStart(child.tiles[:e.heuristic.Grid.Cells()], fresh)
				must(t, err)
				if !slices.Equal(e.bytes(child)[e.slotsOffset:], e.bytes(fresh)[e.slotsOffset:]) || int(child.worst) != (int(child.depth)+h)/2 {
					t.Fatalf("goal %v, %v: the child %v differs from %v", e.heuristic.Goal, kind, e.bytes(child), e.bytes(fresh))
				}
			}
		})
	}
}

func TestTheVectorKernelsEqualThePortableOne(t *testing.T) {
	var planned *Engine
	var kernels []kernel
	walkKernel(t, pdb.ZeroAware, func(e *Engine, b *batch, parents, _ nodes) {
		if e != planned {
			kernels = nil
			for _, plan := range vectorKernels(e) {
				kernels = append(kernels, plan())
			}
			if kernels == nil && planned == nil {
				t.Skip("skipped: this processor has no vector kernel")
			}
			if planned = e; kernels == nil || New(e.heuristic, Settings{}).vector == nil {
				t.Fatalf("no vector kernel takes the goal %v", e.heuristic.Goal)
			}
		}
		got, want := e.newNodes(4*maxBatch), e.newNodes(4*maxBatch)
		for _, limit := range []uint8{keepAll, parents.at(0).worst} {
			wantCount := b.expand(e, parents, want.memory, limit)
			for _, k := range kernels {
				clear(got.memory)
				e.vector = k
				gotCount := b.expand(e, parents, got.memory, limit)
				e.vector = nil
				if !bytes.Equal(got.span(0, gotCount), want.span(0, wantCount)) {
					t.Fatalf("%T, goal %v, limit %d:\n got %v\nwant %v", k, e.heuristic.Goal, limit, got.span(0, gotCount), want.span(0, wantCount))
				}
			}
		}
	})
}
