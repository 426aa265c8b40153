package ida

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/pdb"
	"taquin/puzzle"
)

// tailorable has patterns that fit in many places, and leave three tiles over.
func tailorable(t *testing.T) *lookup.Heuristic {
	return heuristicOf(t, testutil.Goal(t, "first", 4, 4), "6-6-3+1..3/4..6,8..10/7,11..15", pdb.ZeroAware)
}

func TestTailoringKeepsTheLengthsAndSavesNodes(t *testing.T) {
	h := tailorable(t)
	plain, tailoring := New(h, Settings{}), New(h, Settings{Tailor: true})
	rng := rand.New(rand.NewPCG(11, 12))
	var plainNodes, tailoredNodes uint64
	for range 20 {
		board, job := puzzle.Random(h.Goal, rng), Job{OpeningNodes: shortOpening, ArenaNodes: 500}
		want, got := solve(t, plain, board, job), solve(t, tailoring, board, job)
		if len(got.Solutions[0]) != len(want.Solutions[0]) {
			t.Fatalf("%v: %d moves, want %d", board, len(got.Solutions[0]), len(want.Solutions[0]))
		}
		job.Cores = engine.NewCores(3)
		if threaded := solve(t, tailoring, board, job); !reflect.DeepEqual(threaded, got) {
			t.Errorf("%v: three threads give %v, and one %v", board, threaded, got)
		}
		// The last iteration's size is luck.
		plainNodes += want.Iterations[len(want.Iterations)-2].Generated
		tailoredNodes += got.Iterations[len(got.Iterations)-2].Generated
	}
	if tailoredNodes >= plainNodes {
		t.Errorf("the tailored views take %d nodes, and the given ones %d", tailoredNodes, plainNodes)
	}
}

func TestATailoredSearchListsTheSameSolutions(t *testing.T) {
	h := tailorable(t)
	plain, tailoring := New(h, Settings{NoPruning: true}), New(h, Settings{NoPruning: true, Tailor: true})
	rng, tailored := rand.New(rand.NewPCG(13, 14)), 0
	for range 4 {
		board := puzzle.Random(h.Goal, rng)
		job := Job{Tiles: grid.Tiles(board), OpeningNodes: 50, ArenaNodes: 300, Solutions: 1e6}
		job.Length = len(solve(t, plain, board, Job{}).Solutions[0])
		s, err := tailoring.Start(job)
		must(t, err)
		must(t, s.Run())
		if got, want := len(s.Solutions()), len(solve(t, plain, board, job).Solutions); got != want {
			t.Errorf("%v: %d solutions, want %d", board, got, want)
		}
		if s.Close(); s.tailored {
			tailored++
		}
	}
	if tailored == 0 {
		t.Error("no search was tailored")
	}
}
