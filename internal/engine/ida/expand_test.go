package ida

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/pdb"
	"taquin/puzzle"
)

// kernelCases have every shape that a kernel treats differently.
func kernelCases(t *testing.T, kind pdb.Kind) (all []*lookup.Heuristic) {
	for _, c := range []struct {
		goal      puzzle.Board
		partition string
	}{
		{testutil.Goal(t, "last", 2, 2), ""},
		{testutil.Goal(t, "snail", 3, 3), ""},
		{testutil.Goal(t, "first", 3, 3), "1..8"},
		{testutil.Goal(t, "first", 4, 4), "1..4/5..8/9..12+5-5-5"},
		{testutil.Goal(t, "snail", 4, 4), "5-5-5+1..4+2,3,6"},
		{testutil.Goal(t, "last", 4, 4), "1..3+4,7,8+1,9,10+2,11,12+3,13,14"},
		{testutil.Goal(t, "last", 5, 2), "1..9"},
		{testutil.Goal(t, "last", 4, 3), "1..7/8..11"},
		{testutil.Goal(t, "snail", 3, 8), "1,5,9,23/2..4/6..8/10..13/14..17"},
		{testutil.Goal(t, "last", 12, 2), "1,2,13,14/10..12,23/3..6/15..18"},
		{testutil.Goal(t, "first", 5, 5), "1,2,6,24/3,4,17,18/20..23+5,10,15,16/7..9+1,2,6,24/11..14"},
		{testutil.Goal(t, "first", 5, 5), "1,2,6,24/3,4,17,18/20..23/7..10/11..14+1,2,6,24/5,10,15,16/7..9/11..14/17..20"},
	} {
		all = append(all, heuristicOf(t, c.goal, c.partition, kind))
	}
	return all
}

// enginesOf returns the fastest engine, the portable one, and the portable one without an atlas.
func enginesOf(h *lookup.Heuristic) []*Engine {
	engines := []*Engine{New(h, Settings{})}
	for _, a := range []*atlas{engines[0].atlas, nil} {
		p := newPortablePlan(h, engines[0].moves, a)
		engines = append(engines, &Engine{heuristic: h, layout: p.nodes(), plan: p, ends: engines[0].ends})
	}
	return engines
}

// summary is what every kernel's node has.
func summary(e *Engine, r ref) string {
	n := r.node()
	return fmt.Sprint(e.path(n), levelsOf(e, n), n.state, n.moves, e.sumH(n))
}

func levelsOf(e *Engine, n *node) []uint8 { return e.bytes(n)[featuresOffset+e.firstLevel:][:e.views] }

const mostParents = maxChildren/4 - 1

// descend expands batches of every width, level by level, and shows check each one's children.
func descend(t *testing.T, e *Engine, board puzzle.Board, check func(children []ref, limit uint8)) (cut int) {
	w, rng := e.takeWorker(), rand.New(rand.NewPCG(9, 10))
	defer e.workers.Put(w)
	parents := []ref{w.clone(nil)}
	h, err := e.makeStart(grid.Tiles(board), forward, parents[0].node())
	must(t, err)
	for depth, limit := 0, uint8(h/2); depth < 30; depth++ {
		children := slices.Clone(w.kernel.expand(parents, limit, &w.pool))
		check(children, limit)
		cut += w.count - len(children)
		if len(children) < 3 {
			children, limit = append(children, parents...), limit+1
		}
		for i := range parents[:rng.IntN(mostParents)%len(parents)] {
			children = append(children, parents[i])
		}
		rng.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
		parents = children[:min(len(children), mostParents)]
	}
	return cut
}

func TestChildrenEqualNodesMadeFromScratch(t *testing.T) {
	for _, h := range slices.Concat(kernelCases(t, pdb.ZeroAware), kernelCases(t, pdb.Classic)) {
		for _, e := range enginesOf(h) {
			board, scratch := puzzle.Random(h.Goal, rand.New(rand.NewPCG(7, 8))), e.takeWorker()
			fresh := scratch.clone(nil).node()
			descend(t, e, board, func(children []ref, limit uint8) {
				for _, r := range children[:min(len(children), 12)] {
					n := r.node()
					reached, err := board.Apply(e.path(n)...)
					must(t, err)
					value, err := e.makeStart(grid.Tiles(reached), forward, fresh)
					must(t, err)
					worst := slices.Max(levelsOf(e, n))
					// What depends on the way there is taken over.
					fresh.state, fresh.moves, fresh.depth = n.state, n.moves, n.depth
					copy(e.packedPath(fresh), e.packedPath(n))
					copy(levelsOf(e, fresh), levelsOf(e, n))
					if !bytes.Equal(e.bytes(n), e.bytes(fresh)) || int(worst) != (int(n.depth)+value)/2 || worst > limit {
						t.Fatalf("%T, goal %v: the node %v differs from %v, whose h is %d", e.plan, h.Goal, e.bytes(n), e.bytes(fresh), value)
					}
				}
			})
			e.workers.Put(scratch)
		}
	}
}

func TestEveryKernelKeepsWhatReadingAllViewsKeeps(t *testing.T) {
	var cut, widest int
	for _, h := range kernelCases(t, pdb.ZeroAware) {
		rng := rand.New(rand.NewPCG(7, 8))
		for range 3 {
			board, engines := puzzle.Random(h.Goal, rng), enginesOf(h)
			kept := make([][]string, len(engines))
			for i, e := range engines {
				cut += descend(t, e, board, func(children []ref, _ uint8) {
					widest = max(widest, len(children))
					for _, r := range children {
						kept[i] = append(kept[i], summary(e, r))
					}
				})
			}
			for i, e := range engines {
				if want := kept[len(kept)-1]; !slices.Equal(kept[i], want) {
					t.Fatalf("%T, %v to %v: its %d children differ from the %d that are right", e.plan, board, h.Goal, len(kept[i]), len(want))
				}
			}
		}
	}
	if cut == 0 || widest <= mostParents {
		t.Errorf("%d children were cut, and at most %d kept at once", cut, widest)
	}
}
