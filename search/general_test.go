package search

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// baseline solves a board without tables, and checks what holds for every result.
func baseline(t *testing.T, solver *Solver, board, goal puzzle.Board, options Options) Result {
	t.Helper()
	if options.Heuristic == "" {
		options.Heuristic = Manhattan
	}
	r, err := solver.Solve(t.Context(), board, goal, options)
	if err != nil {
		t.Fatalf("%s on %v: %v", options.Algorithm, board, err)
	}
	if end, err := board.Apply(r.Moves...); r.Status == StatusSolved && (err != nil || !end.Equal(goal)) {
		t.Fatalf("%s: %v does not solve %v", options.Algorithm, r.Moves, board)
	}
	var sum Iteration
	for _, iteration := range r.Iterations {
		sum.Generated, sum.Expanded = sum.Generated+iteration.Generated, sum.Expanded+iteration.Expanded
	}
	if r.Iterations != nil && (sum.Generated != r.Generated || sum.Expanded != r.Expanded) {
		t.Fatalf("%s on %v: the iterations do not add up: %+v", options.Algorithm, board, r)
	}
	r.Elapsed = 0
	return r
}

func digitBoard(t *testing.T, digits string) puzzle.Board {
	return testutil.Square(t, testutil.Ints(t, strings.Split(digits, ""))...)
}

func baselineAlgorithms() []Algorithm {
	return slices.DeleteFunc(Algorithms(), func(a Algorithm) bool { return a == Quick })
}

func findsOptimum(a Algorithm) bool { return catalog.Find(a).Optimal }

// customManhattan returns the Manhattan distance as changed by adjust.
func customManhattan(goal puzzle.Board, admissible bool, adjust func(h int, tiles []uint8) int) *CustomHeuristic {
	manhattan := heuristic.Manhattan(goal)
	return &CustomHeuristic{Name: "test", Admissible: admissible, Estimate: func(tiles []uint8) int {
		return adjust(manhattan.Evaluate(tiles, nil), tiles)
	}}
}

// erratic is admissible, but far from consistent.
func erratic(goal puzzle.Board) *CustomHeuristic {
	return customManhattan(goal, true, func(h int, tiles []uint8) int { return h * int(min(crc32.ChecksumIEEE(tiles)%3, 1)) })
}

// eachSmallBoard visits boards of known length, with goals of several shapes.
func eachSmallBoard(t *testing.T, count int, visit func(board, goal puzzle.Board, length int)) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, size := range [][2]int{{2, 2}, {3, 2}, {2, 4}, {3, 3}} {
		goal := puzzle.Random(testutil.Goal(t, "last", size[0], size[1]), rng)
		space := testutil.Space(goal)
		space = space[:min(len(space), amount(2000, 20000))]
		for i := range count {
			instance := space[rng.IntN(len(space))]
			if i < 2 {
				instance = space[i]
			}
			visit(instance.Board, goal, instance.Length)
		}
	}
}

func TestBaselinesAgreeWithExhaustiveSearch(t *testing.T) {
	solver, rng := NewSolver(Config{}), rand.New(rand.NewPCG(9, 10))
	heuristics := slices.DeleteFunc(Heuristics(), func(h Heuristic) bool { return h == PDB || !heuristic.Only(string(h)).Admissible() })
	eachSmallBoard(t, amount(3, 25), func(board, goal puzzle.Board, length int) {
		for _, algorithm := range baselineAlgorithms() {
			options := Options{Algorithm: algorithm, Heuristic: heuristics[rng.IntN(len(heuristics))], Width: 1 << 20}
			entry := catalog.Find(algorithm)
			if entry.Takes.Has(engine.Batch) {
				options.Batch = []int{0, 3, 50}[rng.IntN(3)]
			}
			for _, m := range rng.Perm(4) {
				options.Order = append(options.Order, puzzle.Move(m))
			}
			if catalog.Find(algorithm).Takes.Has(engine.Heuristic) && !entry.NeedsConsistency && rng.IntN(3) == 0 {
				options.Custom = erratic(goal)
			}
			check := func(limits Limits, holds func(r Result) bool) {
				t.Helper()
				options.Limits = limits
				r := baseline(t, solver, board, goal, options)
				if !holds(r) || r.LowerBound > length || r.LowerBound < r.H0 || r.Optimal && len(r.Moves) != length {
					t.Fatalf("%v to %v takes %d moves, but %+v gives %+v", board, goal, length, options, r)
				}
			}
			check(Limits{}, func(r Result) bool {
				return r.Status == StatusSolved && (!findsOptimum(algorithm) || r.Optimal && r.LowerBound == length)
			})
			most := 1 + rng.Uint64N(300)
			check(Limits{MaxNodes: most}, func(r Result) bool {
				return r.Generated <= most && (r.Status == StatusSolved || r.Generated+3 >= most && !r.Optimal)
			})
			if length > 2 {
				check(Limits{MaxDepth: length}, func(r Result) bool { return len(r.Moves) == length })
				check(Limits{MaxDepth: length - 2}, func(r Result) bool {
					return r.Status == StatusLimit && r.LowerBound == length && strings.Contains(r.Message, "depth")
				})
			}
		}
	})
}

func TestWeightKeepsItsBound(t *testing.T) {
	solver, longer := NewSolver(Config{}), 0
	eachSmallBoard(t, amount(6, 20), func(board, goal puzzle.Board, length int) {
		for _, algorithm := range []Algorithm{AStar, IDA, PlainIDA} {
			for _, weight := range []float64{1.1, 1.5, 3} {
				for _, limits := range []Limits{{}, {MaxDepth: length}, {MaxNodes: 50}} {
					r := baseline(t, solver, board, goal, Options{Algorithm: algorithm, Weight: weight, Limits: limits})
					if r.LowerBound > length || float64(len(r.Moves)) > weight*float64(r.LowerBound) ||
						r.Optimal && len(r.Moves) != length || limits.MaxNodes == 0 && r.Status != StatusSolved {
						t.Fatalf("%s with weight %v and %+v on %v of length %d: %+v", algorithm, weight, limits, board, length, r)
					}
					longer += max(len(r.Moves)-length, 0)
				}
			}
		}
	})
	if longer == 0 {
		t.Error("the weight never changed an answer")
	}
}

func TestInadmissibleHeuristicProvesNothing(t *testing.T) {
	board, goal := digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3)
	for _, algorithm := range []Algorithm{AStar, IDA, Greedy, LocalBestFirst} {
		custom := customManhattan(goal, false, func(h int, _ []uint8) int { return 3*h + 5 })
		r := baseline(t, NewSolver(Config{}), board, goal, Options{Algorithm: algorithm, Custom: custom, Limits: Limits{MaxDepth: 31}})
		if len(r.Moves) != 31 || r.Optimal || r.LowerBound > 31 || r.H0 != 68 {
			t.Errorf("%s: %+v", algorithm, r)
		}
	}
}

func TestAFalseClaimOfAdmissibilityIsBlamed(t *testing.T) {
	board, goal := digitBoard(t, "123456708"), testutil.Goal(t, "last", 3, 3)
	custom := customManhattan(goal, true, func(h int, _ []uint8) int { return 9 * h })
	_, err := NewSolver(Config{}).Solve(t.Context(), board, goal, Options{Algorithm: AStar, Custom: custom})
	if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "not admissible") {
		t.Errorf("got %v", err)
	}
}

func TestClassroomBoards(t *testing.T) {
	solver, snail := NewSolver(Config{}), testutil.Goal(t, "snail", 3, 3)
	for _, algorithm := range baselineAlgorithms() {
		r := baseline(t, solver, digitBoard(t, "283164705"), snail, Options{Algorithm: algorithm, Limits: Limits{MaxDepth: 5}})
		if r.Moves.String() != "UULDR" {
			t.Errorf("%s gives %v", algorithm, r.Moves)
		}
	}
	for _, c := range []struct {
		board, goal string
		options     Options
		length      int
	}{
		{"123456780", "first", Options{Algorithm: BFS}, 22},
		{"134205876", "snail", Options{Algorithm: AStar, Heuristic: Misplaced}, 8},
		{"134805726", "snail", Options{Algorithm: IterativeDeepening, Limits: Limits{MaxDepth: 6}}, 6},
		{"812043765", "snail", Options{Algorithm: DFS, Limits: Limits{MaxDepth: 5}}, 5},
		{"870654321", "last", Options{Algorithm: AStar, Heuristic: LinearConflict}, 26},
	} {
		if r := baseline(t, solver, digitBoard(t, c.board), testutil.Goal(t, c.goal, 3, 3), c.options); len(r.Moves) != c.length {
			t.Errorf("%s on %s gives %d moves, want %d", c.options.Algorithm, c.board, len(r.Moves), c.length)
		}
	}
}

func TestBaselinesAgreeOnLargeBoards(t *testing.T) {
	solver, rng := NewSolver(Config{}), rand.New(rand.NewPCG(11, 12))
	for _, size := range [][2]int{{4, 4}, {5, 5}, {2, 12}, {6, 3}} {
		goal := testutil.Goal(t, "snail", size[0], size[1])
		for range 5 {
			board := goal
			for range 70 {
				board, _ = board.Apply(puzzle.Move(rng.IntN(4)))
			}
			want := len(baseline(t, solver, board, goal, Options{Algorithm: PlainIDA}).Moves)
			for _, algorithm := range []Algorithm{AStar, IDA} {
				for _, name := range []Heuristic{LinearConflict, Euclidean} {
					if r := baseline(t, solver, board, goal, Options{Algorithm: algorithm, Heuristic: name}); len(r.Moves) != want {
						t.Errorf("%s with %s on %v gives %d moves, want %d", algorithm, name, board, len(r.Moves), want)
					}
				}
			}
		}
	}
}

func TestPlainIDAGivesKorfsCounts(t *testing.T) {
	boards, solver, goal := testutil.Boards(t, "boards/korf100.txt"), NewSolver(Config{}), testutil.Goal(t, "first", 4, 4)
	for _, row := range testutil.Rows(t, "boards/korf100-nodes.txt") {
		want := testutil.Ints(t, row)
		if want[3] > 3e6 && !testutil.All() {
			continue
		}
		r := baseline(t, solver, boards[want[0]-1].Board, goal, Options{Algorithm: PlainIDA})
		if got := []int{want[0], r.H0, len(r.Moves), int(r.Generated)}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestManhattanKernelEqualsTreeSearch(t *testing.T) {
	solver, rng := NewSolver(Config{}), rand.New(rand.NewPCG(13, 14))
	for _, size := range [][2]int{{2, 2}, {2, 3}, {3, 3}, {5, 2}, {4, 4}, {8, 2}, {3, 5}} {
		for i := range 24 {
			goal := puzzle.Random(testutil.Goal(t, "last", size[0], size[1]), rng)
			board := goal
			for range 120 {
				board, _ = board.Apply(puzzle.Move(rng.IntN(4)))
			}
			options := Options{Algorithm: []Algorithm{IDA, PlainIDA}[i%2], Limits: Limits{MaxDepth: []int{13, 26, 26}[i%3]}}
			for _, m := range rng.Perm(4) {
				options.Order = append(options.Order, puzzle.Move(m))
			}
			got := baseline(t, solver, board, goal, options)
			options.Custom = customManhattan(goal, true, func(h int, _ []uint8) int { return h })
			if want := baseline(t, solver, board, goal, options); !reflect.DeepEqual(got, want) {
				t.Fatalf("%v to %v:\n got %+v\nwant %+v", board, goal, got, want)
			}
		}
	}
}

func TestPruningSavesNodes(t *testing.T) {
	generated := func(algorithm Algorithm, noPruning bool) uint64 {
		options := Options{Algorithm: algorithm, Heuristic: LinearConflict, NoPruning: noPruning}
		return baseline(t, NewSolver(Config{}), digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3), options).Generated
	}
	if pruned, unpruned, plain := generated(IDA, false), generated(IDA, true), generated(PlainIDA, false); pruned >= plain || unpruned != plain {
		t.Errorf("ida generates %d nodes, %d without pruning, and ida-plain %d", pruned, unpruned, plain)
	}
}

func TestBFSGivesThePublishedDistributions(t *testing.T) {
	for _, c := range sample([]struct {
		file, goal    string
		width, height int
	}{{"2x3", "last", 2, 3}, {"2x4", "last", 4, 2}, {"2x5", "first", 2, 5}, {"3x3", "last", 3, 3}, {"3x3-centre", "snail", 3, 3}}, 2) {
		var want []int
		for _, row := range testutil.Rows(t, "boards/dist-"+c.file+".txt") {
			want = append(want, testutil.Ints(t, row)[1])
		}
		// A goal that cannot be reached makes the search visit every board.
		start := testutil.Goal(t, c.goal, c.width, c.height)
		tiles := start.Tiles()
		tiles[1], tiles[2] = tiles[2], tiles[1]
		unreachable, _ := puzzle.NewBoard(start.Size(), tiles)
		got := make([]int, len(want))
		// Solve would find that at once, so the test goes round it.
		search, err := NewSolver(Config{}).newTask(t.Context(), start, unreachable, Options{Algorithm: BFS, Observe: func(e Expansion) { got[e.Node.G]++ }})
		if err != nil {
			t.Fatal(err)
		}
		if err := search.run(); !engine.IsLimit(err) || !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v; error %v", c.file, got, want, err)
		}
	}
}

func TestAllSolutions(t *testing.T) {
	solver, board, goal := NewSolver(Config{}), digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3)
	for _, algorithm := range []Algorithm{IDA, PlainIDA, AStar, BFS} {
		for _, most := range []int{39, 40, 1000} {
			r := baseline(t, solver, board, goal, Options{Algorithm: algorithm, MaxSolutions: most})
			if len(r.Solutions) != min(most, 40) || (r.Message != "") != (most < 40) {
				t.Fatalf("%s, up to %d: %d solutions, message %q", algorithm, most, len(r.Solutions), r.Message)
			}
			for i, path := range r.Solutions {
				if end, _ := board.Apply(path...); len(path) != 31 || !end.Equal(goal) || i > 0 && slices.Compare(r.Solutions[i-1], path) >= 0 {
					t.Fatalf("%s: solution %d is %v", algorithm, i, path)
				}
			}
		}
	}
	if r := baseline(t, solver, goal, goal, Options{Algorithm: AStar, MaxSolutions: 5}); len(r.Solutions) != 1 {
		t.Errorf("the goal has the solutions %v", r.Solutions)
	}

	options := Options{Algorithm: AStar, MaxSolutions: 100}
	options.Limits.MaxNodes = baseline(t, solver, board, goal, options).Generated - 1000
	if r := baseline(t, solver, board, goal, options); r.Status != StatusLimit || !r.Optimal || !strings.Contains(r.Message, "listed") {
		t.Errorf("a limit during the listing gives %+v", r)
	}
}

func TestBaselinesRefuseWhatTheyCannotDo(t *testing.T) {
	goal := testutil.Goal(t, "last", 5, 2)
	board, _ := goal.Apply(puzzle.Up)
	for _, options := range []Options{
		{Algorithm: DFS, Heuristic: Manhattan, MaxSolutions: 1},
		{Algorithm: Greedy, Heuristic: Manhattan, MaxSolutions: 1},
		{Algorithm: AStar, Heuristic: Manhattan, MaxSolutions: 1, Weight: 2},
		{Algorithm: AStar, Custom: &CustomHeuristic{Estimate: func([]uint8) int { return 0 }}, MaxSolutions: 1},
		{Algorithm: AStar, Custom: &CustomHeuristic{}},
		{Algorithm: AStar, Heuristic: WalkingDistance},
	} {
		if _, err := NewSolver(Config{}).Solve(t.Context(), board, goal, options); !errors.Is(err, ErrInvalid) {
			t.Errorf("%+v gives the error %v", options, err)
		}
	}
}

func TestABatchCountsTowardsTheMemoryLimit(t *testing.T) {
	board, goal := antipode(t)
	expanded := func(batch int) uint64 {
		options := Options{Algorithm: AStar, Heuristic: NoHeuristic, Batch: batch, Limits: Limits{MaxMemory: 5e6}}
		return baseline(t, NewSolver(Config{}), board, goal, options).Expanded
	}
	single, batched := expanded(1), expanded(1e6)
	if batched > single/2 {
		t.Errorf("the same memory holds %d expansions one at a time, and %d in batches", single, batched)
	}
}

func TestBaselinesStopAtTheirLimits(t *testing.T) {
	solver, goal := NewSolver(Config{}), testutil.Goal(t, "first", 4, 4)
	antipode := testutil.Square(t, 15, 14, 13, 12, 10, 11, 8, 9, 2, 6, 5, 1, 3, 7, 4, 0)
	for _, algorithm := range baselineAlgorithms() {
		options := Options{Algorithm: algorithm, Heuristic: Manhattan, Width: 1 << 20, Limits: Limits{MaxDepth: 76, Timeout: 5 * time.Millisecond}}
		if r := baseline(t, solver, antipode, goal, options); r.Status != StatusLimit || !strings.Contains(r.Message, "time") {
			t.Errorf("%s with a time limit: %+v", algorithm, r)
		}
		if catalog.Find(algorithm).Takes.Has(engine.Memory) {
			for _, bytes := range []int64{1, 1e6} {
				options.Limits = Limits{MaxDepth: 76, MaxMemory: bytes}
				if r := baseline(t, solver, antipode, goal, options); !strings.Contains(r.Message, "memory") || r.PeakFrontier > uint64(bytes/20+1) {
					t.Errorf("%s within %d bytes: %+v", algorithm, bytes, r)
				}
			}
		}
	}

	for _, algorithm := range []Algorithm{PlainIDA, AStar} {
		ctx, cancel := context.WithCancel(t.Context())
		var seen Progress
		options := Options{Algorithm: algorithm, Heuristic: Manhattan, Progress: func(p Progress) { seen = p; cancel() }}
		if _, err := solver.Solve(ctx, antipode, goal, options); !errors.Is(err, context.Canceled) || seen.Bound < 58 || seen.Generated == 0 {
			t.Errorf("%s: progress %+v, error %v", algorithm, seen, err)
		}
		cancel()
	}
}

// TestObserveShowsTheWholeSearch rebuilds OPEN from the expansions, and checks
// that each algorithm takes from it what it should.
func TestObserveShowsTheWholeSearch(t *testing.T) {
	solver, board, goal := NewSolver(Config{}), digitBoard(t, "513408762"), testutil.Goal(t, "last", 3, 3)
	for _, algorithm := range catalog.Names[Algorithm](engine.Trace) {
		options := Options{Algorithm: algorithm, Limits: Limits{MaxDepth: 14}}
		if catalog.Find(algorithm).Takes.Has(engine.Heuristic) {
			options.Custom = erratic(goal)
		}
		want := baseline(t, solver, board, goal, options)
		key := func(n Node) string { return n.Board.String() }
		if want.Iterations != nil {
			key = func(n Node) string { return fmt.Sprint(n.ID) }
		}
		priority := map[Algorithm]func(Node) int{
			AStar:  func(n Node) int { return 100*(n.G+n.H) - n.G },
			Greedy: func(n Node) int { return n.H }, BFS: func(n Node) int { return n.ID },
			UniformCost: func(n Node) int { return n.G }, DFS: func(n Node) int { return -n.G },
		}[algorithm]

		var open map[string]Node
		var expanded, generated, peak, lastID uint64
		options.Observe = func(e Expansion) {
			if e.Node.ID == 0 {
				open, lastID = map[string]Node{key(e.Node): e.Node}, 0
			}
			if !reflect.DeepEqual(open[key(e.Node)], e.Node) {
				t.Fatalf("%s expands %+v, which is not in OPEN", algorithm, e.Node)
			}
			least := math.MaxInt
			for _, n := range open {
				if priority != nil {
					least = min(least, priority(n))
				}
			}
			if priority != nil && priority(e.Node) != least {
				t.Fatalf("%s expands %+v out of turn", algorithm, e.Node)
			}
			delete(open, key(e.Node))
			for _, child := range e.Children {
				if lastID++; child.ID != int(lastID) || options.Custom != nil && child.H != options.Custom.Estimate(grid.Tiles(child.Board)) {
					t.Fatalf("%s: child %d is %+v", algorithm, lastID, child)
				}
				if child.Fate == FateOpen {
					open[key(child)] = child
				}
			}
			expanded, generated, peak = expanded+1, generated+uint64(len(e.Children)), max(peak, uint64(len(open)))
		}
		got := baseline(t, solver, board, goal, options)
		if !reflect.DeepEqual(got, want) || expanded != want.Expanded || want.Iterations == nil && (generated+1 != want.Generated || peak != want.PeakFrontier) {
			t.Errorf("%s: observed %d expanded, %d children and a peak of %d in %+v, want %+v", algorithm, expanded, generated, peak, got, want)
		}
	}
}
