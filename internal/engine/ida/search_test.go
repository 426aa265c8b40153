package ida

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table/lookup"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func heuristicOf(t testing.TB, goal puzzle.Board, text string, kind pdb.Kind) *lookup.Heuristic {
	t.Helper()
	store := pdb.NewStore(pdb.Config{Dir: t.TempDir()})
	set, err := tableset.Fix(rules.Usual(goal), tableset.Choice{Partition: text, Kind: kind})
	must(t, err)
	set.Small = true // nothing need be stored
	tables, err := set.Load(context.Background(), store, tableset.Always)
	must(t, err)
	return tables.Patterns
}

type outcome struct {
	Solutions  []puzzle.Path
	Iterations []Iteration
}

func solve(t testing.TB, e *Engine, board puzzle.Board, job Job) outcome {
	t.Helper()
	job.Tiles = grid.Tiles(board)
	s, err := e.Start(job)
	must(t, err)
	defer s.Close()
	must(t, s.Run())
	for _, path := range s.Solutions() {
		if end, err := board.Apply(path...); err != nil || !end.Equal(e.heuristic.Goal) {
			t.Fatalf("%v does not solve %v", path, board)
		}
	}
	return outcome{s.Solutions(), s.Iterations()}
}

// shortOpening lets small boards reach the sweep.
const shortOpening = 2000

// Weak tables and a tiny arena send even small boards through every phase.
func TestEveryPhaseAgreesWithBreadthFirstSearch(t *testing.T) {
	for _, c := range []struct {
		goal      puzzle.Board
		partition string
	}{
		{testutil.Goal(t, "last", 3, 3), "1,2/3,6+4,7,8"},
		{testutil.Goal(t, "snail", 3, 3), "1..4/5..8"},
		{testutil.Goal(t, "first", 4, 2), "1..3"},
		{testutil.Goal(t, "snail", 2, 4), "1,2,7/3..6"},
	} {
		space := testutil.Space(c.goal)
		for _, kind := range []pdb.Kind{pdb.ZeroAware, pdb.Classic} {
			e := New(heuristicOf(t, c.goal, c.partition, kind), Settings{})
			for _, arena := range []int{MinArenaNodes, 400, DefaultArenaNodes} {
				for i := len(space) - 1; i >= 0; i -= len(space) / testutil.Sample(60, 300) {
					if got := solve(t, e, space[i].Board, Job{OpeningNodes: shortOpening, ArenaNodes: arena}).Solutions[0]; len(got) != space[i].Length {
						t.Fatalf("%v with %s, %v, arena %d: %d moves, want %d", space[i].Board, c.partition, kind, arena, len(got), space[i].Length)
					}
				}
			}
		}
	}
}

func TestThreadsChangeNeitherMovesNorCounts(t *testing.T) {
	goal := testutil.Goal(t, "last", 4, 4)
	e := New(heuristicOf(t, goal, "5-5-5", pdb.ZeroAware), Settings{})
	rng := rand.New(rand.NewPCG(3, 4))
	for range 12 {
		board := puzzle.Random(goal, rng)
		want := solve(t, e, board, Job{OpeningNodes: shortOpening, ArenaNodes: 3000})
		if got := solve(t, e, board, Job{OpeningNodes: shortOpening, ArenaNodes: 3000, Cores: engine.NewCores(5)}); !reflect.DeepEqual(got, want) {
			t.Errorf("%v:\n got %v\nwant %v", board, got, want)
		}
	}
}

func TestASnapshotResumesToTheSameOutcome(t *testing.T) {
	e := New(heuristicOf(t, testutil.Goal(t, "last", 4, 4), "5-5-5", pdb.ZeroAware), Settings{})
	testSnapshots(t, e, 6, func(job Job) *Search {
		s, err := e.Start(job)
		must(t, err)
		return s
	})
}

func testSnapshots(t *testing.T, e *Engine, seed uint64, start func(Job) *Search) {
	board := puzzle.Random(e.heuristic.Goal, rand.New(rand.NewPCG(5, seed)))
	job := Job{Tiles: grid.Tiles(board), OpeningNodes: shortOpening, ArenaNodes: 1000, Cores: engine.NewCores(3), PollEvery: 256}
	whole := start(job)
	must(t, whole.Run())
	want := outcome{whole.Solutions(), whole.Iterations()}

	stop := errors.New("stop")
	var saved []byte
	for resumes := 0; ; {
		s := start(job)
		_, err := s.Open()
		must(t, err)
		if saved != nil {
			var snapshot Snapshot
			must(t, json.Unmarshal(saved, &snapshot))
			must(t, s.Restore(snapshot))
		}
		budget := s.Total().Generated + whole.earlier.Generated/12
		s.job.Poll = func(generated uint64) error {
			if generated > budget {
				return stop
			}
			return nil
		}
		if err := s.Run(); err == nil {
			if got := s.Solutions(); len(got[0]) != len(want.Solutions[0]) || resumes < 3 {
				t.Errorf("after %d resumes got %v, want %v", resumes, got, want.Solutions)
			}
			// Every iteration but the last is searched whole, so a lost or repeated node would show.
			if got, last := s.Iterations(), len(want.Iterations)-1; !reflect.DeepEqual(got[:last], want.Iterations[:last]) {
				t.Errorf("got %v, want %v", got, want.Iterations)
			}
			return
		}
		// How soon threads end the last iteration is luck, so its resumes do not count.
		if s.Bound() < len(want.Solutions[0]) {
			resumes++
		}
		snapshot, _ := s.Snapshot()
		saved, err = json.Marshal(snapshot)
		must(t, err)
		s.Close()
	}
}

func TestForeignSweepsAreRefused(t *testing.T) {
	goal := testutil.Goal(t, "last", 4, 4)
	e := New(heuristicOf(t, goal, "5-5-5", pdb.ZeroAware), Settings{})
	s, err := e.Start(Job{Tiles: grid.Tiles(puzzle.Random(goal, rand.New(rand.NewPCG(5, 6)))), OpeningNodes: shortOpening, ArenaNodes: 1000})
	must(t, err)
	_, err = s.Open()
	must(t, err)
	for name, sweep := range map[string]*Sweep{
		"too many roots":  {Bound: s.Bound(), End: 1 << 20},
		"wrong parity":    {Bound: s.Bound() + 1},
		"a cut path":      {Bound: s.Bound(), Chunks: []*Chunk{{Paths: []byte{9, 0, 0, 1}}}},
		"an illegal path": {Bound: s.Bound(), Chunks: []*Chunk{{Paths: []byte{4, 0, 0, 0}}}},
	} {
		if err := s.Import(sweep); !errors.Is(err, ErrMismatch) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
