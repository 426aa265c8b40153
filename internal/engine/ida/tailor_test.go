package ida

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/pdb"
	"taquin/puzzle"
)

// TestMain thins the probes, which would otherwise take far longer than the searches of small boards.
func TestMain(m *testing.M) {
	for i := range lastFittings {
		lastFittings[i].width, lastFittings[i].sample, lastFittings[i].finalists = 64, 32, 8
	}
	m.Run()
}

func libraryOf(t testing.TB, h *lookup.Heuristic) *Library {
	l := NewLibrary(h, func() (tables []*pattern.Table, err error) {
		var given []pattern.ID
		for _, table := range h.Tables() {
			given = append(given, table.ID)
		}
		var indexes pattern.Indexes
		for _, id := range lookup.Companions(given) {
			table, err := pattern.Build(context.Background(), id, &indexes, 1, nil)
			if err != nil {
				return nil, err
			}
			tables = append(tables, table)
		}
		return tables, nil
	})
	l.larger = NewLibrary(h, func() ([]*pattern.Table, error) { return nil, nil })
	must(t, l.open(context.Background()))
	return l
}

// tailorable has weak tables of the 11-puzzle, whose patterns fit in many places.
func tailorable(t *testing.T, settings Settings) *Engine {
	h := heuristicOf(t, testutil.Goal(t, "first", 4, 3), "1,4,5/2,3/6,7,11/8,9,10", pdb.ZeroAware)
	settings.Library = libraryOf(t, h)
	return New(h, settings)
}

// courseKinds are the numbers of views that each side heads for, the first side's first.
var courseKinds = [][2]int{{tailoredViews, 0}, {pairedViews, pairedViews}}

// startOn begins a search on a course of random views, with no guess to end it.
func startOn(t *testing.T, e *Engine, first side, views [2]int, job Job, rng *rand.Rand) *Search {
	s, err := e.Start(job)
	must(t, err)
	tailor, c := tailor{fitting: fitting{breadth: wide}, boards: s.boards, library: s.library, moves: e.moves}, course{first: first}
	for i, side := range []side{first, first.other()} {
		for _, view := range rng.Perm(len(tailor.catalogue(side).Views))[:views[i]] {
			c.views[side] = append(c.views[side], int32(view))
		}
	}
	s.library = nil
	must(t, s.change(tailor.engine(c)))
	return s
}

func checkSolutions(t *testing.T, s *Search, board puzzle.Board, length int) {
	t.Helper()
	for _, path := range s.Solutions() {
		if end, err := board.Apply(path...); err != nil || !end.Equal(s.engine.heuristic.Goal) || len(path) != length {
			t.Fatalf("%v from the sides %v: got %v, want a solution of %d moves", board, s.engine.sides, path, length)
		}
	}
}

var smallSpaces = []struct {
	goal          string
	width, height int
	partition     string
}{
	{"last", 3, 3, "1,2/3,6/4,7/5,8"},
	{"snail", 3, 3, "1..3/4,5/6..8"},
	{"first", 4, 2, "1,5/2,3/6,7/4"},
}

// eachSmallBoard calls check on a sample of the boards of some whole spaces, which is ten times as large if all tests run.
func eachSmallBoard(t *testing.T, settings Settings, sample int, check func(e *Engine, board puzzle.Board, length int)) {
	for _, c := range smallSpaces {
		goal := testutil.Goal(t, c.goal, c.width, c.height)
		h, space := heuristicOf(t, goal, c.partition, pdb.ZeroAware), testutil.Space(goal)
		settings.Library = libraryOf(t, h)
		e, step := New(h, settings), len(space)/sample
		if testutil.All() {
			step /= 10
		}
		// A search changes its course only after an iteration, so never on a board of one move.
		for i := len(space) - 1; space[i].Length > 1; i -= min(step, 1+i/3) {
			check(e, space[i].Board, space[i].Length)
		}
	}
}

func TestEveryCourseAgreesWithBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(21, 22))
	eachSmallBoard(t, Settings{}, 300, func(e *Engine, board puzzle.Board, length int) {
		for _, views := range courseKinds {
			for first := forward; first <= backward; first++ {
				job := Job{Tiles: grid.Tiles(board), OpeningNodes: 30, ArenaNodes: []int{MinArenaNodes, 40, 400}[rng.IntN(3)]}
				s := startOn(t, e, first, views, job, rng)
				must(t, s.Run())
				checkSolutions(t, s, board, length)
				s.Close()
			}
		}
	})
}

// Most boards have several solutions, which would hide a few that a pair loses.
func TestAPairLosesNoSolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(23, 24))
	eachSmallBoard(t, Settings{NoPruning: true}, 150, func(e *Engine, board puzzle.Board, length int) {
		job := Job{Tiles: grid.Tiles(board), ArenaNodes: 40, Length: length, Solutions: 1e6}
		s := startOn(t, e, side(rng.IntN(2)), courseKinds[1], job, rng)
		defer s.Close()
		must(t, s.Run())
		if got, want := sorted(s.Solutions()), sorted(solve(t, New(e.heuristic, Settings{NoPruning: true}), board, job).Solutions); !slices.Equal(slices.Compact(got), want) {
			t.Fatalf("%v: got %v, want %v", board, got, want)
		}
	})
}

func sorted(paths []puzzle.Path) (all []string) {
	for _, path := range paths {
		all = append(all, path.String())
	}
	slices.Sort(all)
	return all
}

func TestTailoredSearchesAgreeWithBreadthFirstSearch(t *testing.T) {
	eachSmallBoard(t, Settings{}, 12, func(e *Engine, board puzzle.Board, length int) {
		if got := solve(t, e, board, Job{OpeningNodes: 4, ArenaNodes: 20}).Solutions[0]; len(got) != length {
			t.Fatalf("%v: %d moves, want %d", board, len(got), length)
		}
	})
}

func TestTailoringKeepsTheLengthsAndSavesNodes(t *testing.T) {
	tailoring := tailorable(t, Settings{})
	plain, rng := New(tailoring.heuristic, Settings{}), rand.New(rand.NewPCG(11, 12))
	var plainNodes, tailoredNodes float64
	courses := map[[2]int]bool{}
	for range 10 {
		board := puzzle.Random(plain.heuristic.Goal, rng)
		job := Job{Tiles: grid.Tiles(board), OpeningNodes: 50, ArenaNodes: 50}
		s, err := tailoring.Start(job)
		must(t, err)
		must(t, s.Run())
		want, got := solve(t, plain, board, job), outcome{s.Solutions(), s.Iterations()}
		checkSolutions(t, s, board, len(want.Solutions[0]))
		courses[[2]int{int(s.engine.sides[0]), len(s.engine.sides)}] = true
		job.Cores = engine.NewCores(3)
		if threaded := solve(t, tailoring, board, job); !reflect.DeepEqual(threaded, got) {
			t.Errorf("%v: three threads give %v, and one %v", board, threaded, got)
		}
		plainNodes += (&Search{engine: plain, boards: s.boards}).size(s.Bound(), 300)
		tailoredNodes += s.size(s.Bound(), 300)
	}
	if tailoredNodes >= plainNodes || len(courses) < 2 {
		t.Errorf("the tailored views take %.0f nodes on the courses %v, and the given ones %.0f", tailoredNodes, courses, plainNodes)
	}
}

func TestATailoredSearchListsTheSameSolutions(t *testing.T) {
	turned := 0
	eachSmallBoard(t, Settings{NoPruning: true}, 12, func(e *Engine, board puzzle.Board, length int) {
		job := Job{Tiles: grid.Tiles(board), OpeningNodes: 4, ArenaNodes: 20, Length: length, Solutions: 1e6}
		s, err := e.Start(job)
		must(t, err)
		defer s.Close()
		must(t, s.Run())
		if got, want := sorted(s.Solutions()), sorted(solve(t, New(e.heuristic, Settings{NoPruning: true}), board, job).Solutions); !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, want %v", board, got, want)
		}
		turned += int(s.engine.sides[0])
	})
	if turned == 0 {
		t.Error("no search began at the goal")
	}
}

func TestEveryCourseResumesFromASnapshot(t *testing.T) {
	h := heuristicOf(t, testutil.Goal(t, "last", 4, 4), "5-5-5", pdb.ZeroAware)
	e := New(h, Settings{Library: libraryOf(t, h)})
	for _, views := range courseKinds {
		testSnapshots(t, e, 6, func(job Job) *Search { return startOn(t, e, backward, views, job, rand.New(rand.NewPCG(1, 2))) })
	}
}

func TestOtherViewsRefuseASnapshot(t *testing.T) {
	e := tailorable(t, Settings{})
	job := Job{Tiles: grid.Tiles(puzzle.Random(e.heuristic.Goal, rand.New(rand.NewPCG(5, 14)))), OpeningNodes: 10, ArenaNodes: MinArenaNodes}
	rng := rand.New(rand.NewPCG(1, 2))
	one, other := startOn(t, e, forward, courseKinds[1], job, rng), startOn(t, e, forward, courseKinds[1], job, rng)
	_, err := one.Open()
	must(t, err)
	_, err = other.Open()
	must(t, err)
	other.roots = one.roots
	if snapshot, _ := one.Snapshot(); !errors.Is(other.Restore(snapshot), ErrMismatch) {
		t.Error("a pair took over the sweep of another, which divides the solutions in another way")
	}
}

func TestAProbeEstimatesAnIteration(t *testing.T) {
	e, rng := tailorable(t, Settings{}), rand.New(rand.NewPCG(25, 26))
	for _, views := range courseKinds {
		s := startOn(t, e, forward, views, Job{Tiles: grid.Tiles(puzzle.Random(e.heuristic.Goal, rng)), ArenaNodes: MinArenaNodes}, rng)
		must(t, s.Run())
		whole := s.finished[len(s.finished)-1]
		if ratio := s.size(whole.Bound, 300) / float64(whole.Generated); ratio < 0.8 || ratio > 1.25 {
			t.Errorf("the probes of %v give %.2f times its %d nodes", views, ratio, whole.Generated)
		}
	}
}

func TestASearchGoesOnWithoutItsLibrary(t *testing.T) {
	h := heuristicOf(t, testutil.Goal(t, "last", 3, 3), "1,2/3,6/4,7/5,8", pdb.ZeroAware)
	e := New(h, Settings{Library: NewLibrary(h, nil)})
	hardest := slices.MaxFunc(testutil.Space(h.Goal), func(a, b testutil.Instance) int { return a.Length - b.Length })
	job := Job{OpeningNodes: 4, ArenaNodes: 20, Load: func(func(context.Context) error) error { return errNoLibrary }}
	if got := solve(t, e, hardest.Board, job).Solutions[0]; len(got) != hardest.Length {
		t.Errorf("%d moves, want %d", len(got), hardest.Length)
	}
}
