package run

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"taquin/data"
	"taquin/internal/dev/testutil"
	"taquin/internal/stats"
	"taquin/internal/study/findings"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func configOf(t *testing.T, width, height int, list string) Config {
	return Config{
		Goal: testutil.Goal(t, "last", width, height), Heuristics: must(ParseHeuristics(list, search.Options{})),
		Seed: 1, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()}),
	}
}

func TestAWholeSpace(t *testing.T) {
	// moves counts those of the blank from all its cells.
	config, moves := configOf(t, 4, 2, "pdb:1..5,pdb:1..5:min"), 20
	if testutil.All() {
		config, moves = configOf(t, 3, 3, "pdb:1..6,pdb:1..6:min"), 24
	}
	config.All = true
	whole := must(Run(t.Context(), config))
	zeroAware, classic := whole.Rows[0], whole.Rows[1]

	t.Run("lengths are those of breadth-first search", func(t *testing.T) {
		space, sum := testutil.Space(config.Goal), 0
		for _, instance := range space {
			sum += instance.Length
		}
		if want := float64(sum) / float64(len(space)); whole.Count != len(space) || math.Abs(whole.Length.Value-want) > 1e-9 || whole.Length.HasInterval() {
			t.Errorf("%d boards of mean length %v, want %d of %v", whole.Count, whole.Length, len(space), want)
		}
	})
	t.Run("only classic tables are inconsistent", func(t *testing.T) {
		if v := zeroAware.Consistency; v.Found != 0 || v.Checked != whole.Count/config.Goal.Size().Cells()*moves || zeroAware.Admissibility.Found+classic.Admissibility.Found != 0 {
			t.Errorf("consistency %+v; admissibility %+v and %+v", v, zeroAware.Admissibility, classic.Admissibility)
		}
		example := classic.Consistency.Example
		if example == nil {
			t.Fatal("classic tables were found consistent")
		}
		board := must(data.Parse(example.Board, data.Options{Size: config.Goal.Size()}))
		next := must(board.Apply(puzzle.Move(slices.IndexFunc([]puzzle.Move{0, 1, 2, 3}, func(m puzzle.Move) bool { return m.String() == example.Move }))))
		solver, options := search.NewSolver(search.Config{Tables: config.Tables}), config.Heuristics[1].Options
		estimate := func(b puzzle.Board) int {
			h, _, err := solver.Estimate(t.Context(), b, config.Goal, options)
			return must(h, err)
		}
		h, nextH := estimate(board), estimate(next)
		if float64(h) != example.H.Value() || float64(nextH) != example.NextH.Value() || max(h-nextH, nextH-h) < 2 {
			t.Errorf("the example %+v has the values %d and %d", example, h, nextH)
		}
		if dominant := whole.Comparisons[0].Dominant; dominant != zeroAware.Name {
			t.Errorf("%q dominates", dominant)
		}
	})
	t.Run("the prediction is exact if consistent", func(t *testing.T) {
		checkExact(t, zeroAware.Prediction)
		if last := classic.Prediction.Iterations[comparedBounds-1]; last.Predicted.Value < 1.01*last.Measured.Value {
			t.Errorf("for classic tables it should be too high: %+v", last)
		}
	})
	t.Run("samples agree with the whole", func(t *testing.T) {
		if !testutil.All() {
			t.Skip("skipped: it runs six studies, and TAQUIN_TEST_ALL is not set")
		}
		figures := func(f *findings.Study) map[string]stats.Estimate {
			a, b, pair := f.Rows[0], f.Rows[1], f.Comparisons[0]
			at20 := a.Prediction.Iterations[20-a.Prediction.Iterations[0].Bound]
			return map[string]stats.Estimate{
				"length": f.Length, "h": a.H0.Mean, "error": b.Error.Mean, "nodes": a.Generated, "median": a.Median, "tail": a.P90,
				"without last": a.WithoutLast, "branching": a.Branching, "eta": a.Eta(), "classic eta": b.Eta(), "low values": a.Prediction.AtMost[4],
				"predicted": at20.Predicted, "measured": at20.Measured, "inconsistent": b.Consistency.Share,
				"totals": pair.Totals, "geometric": pair.Geometric, "gain": pair.Gain,
			}
		}
		const samples = 6
		exact, misses, missed := figures(whole), map[string]int{}, 0
		for seed := range uint64(samples) {
			config.All, config.Count, config.Seed = false, 400, seed
			for name, e := range figures(must(Run(t.Context(), config))) {
				if !e.HasInterval() || e.High-e.Low > 1.5*math.Abs(e.Value) {
					t.Errorf("%s: %v says nothing", name, e)
				}
				if !e.Covers(exact[name].Value) {
					misses[name], missed = misses[name]+1, missed+1
				}
				if misses[name] > 2 {
					t.Errorf("%s: %v misses %v, as others did", name, e, exact[name].Value)
				}
			}
		}
		if missed > samples*len(exact)/10 {
			t.Errorf("too many intervals miss: %v", misses)
		}
	})
}

func checkExact(t *testing.T, p *findings.Prediction) {
	t.Helper()
	if len(p.Iterations) != comparedBounds {
		t.Fatalf("%d bounds were compared", len(p.Iterations))
	}
	for _, it := range p.Iterations {
		if it.Measured.Value <= 0 || math.Abs(it.Predicted.Value/it.Measured.Value-1) > 1e-9 {
			t.Errorf("bound %d: predicted %v, measured %v", it.Bound, it.Predicted.Value, it.Measured.Value)
		}
	}
}

func TestThePredictionIsExactForOtherHeuristics(t *testing.T) {
	config := configOf(t, 3, 2, "manhattan,none,misplaced+pdb:1..3")
	config.All = true
	for _, h := range must(Run(t.Context(), config)).Rows {
		checkExact(t, h.Prediction)
	}
}

// Korf's counts show that a row of the published table counts nodes as the papers do.
func TestManhattanRunsHaveKorfsCounts(t *testing.T) {
	config := configOf(t, 4, 4, "manhattan:ida-plain")
	config.Goal = testutil.Goal(t, "first", 4, 4)
	boards, mean := testutil.Boards(t, "boards/korf100.txt"), 0.0
	for _, row := range testutil.Rows(t, "boards/korf100-nodes.txt") {
		if n := testutil.Ints(t, row); n[3] < 2e6 {
			config.Boards, mean = append(config.Boards, data.Record{Question: puzzle.Question{Board: boards[n[0]-1].Board}, Length: n[2]}), mean+float64(n[3])
		}
	}
	mean /= float64(len(config.Boards))
	if got := must(Run(t.Context(), config)).Rows[0].Generated.Value; math.Abs(got-mean) > 1e-3 {
		t.Errorf("the mean is %v, and Korf's %v", got, mean)
	}
}

func TestRunsAtALimitEnterNoMean(t *testing.T) {
	config := configOf(t, 3, 3, "free=manhattan,bound=manhattan")
	config.Count, config.Heuristics[1].Options.Limits.MaxNodes = 60, 1000
	found := must(Run(t.Context(), config))
	var sum, easy float64
	for i, run := range found.Rows[0].Runs {
		if found.Rows[1].Runs[i].Solved() {
			sum, easy = sum+float64(run.Generated), easy+1
		}
	}
	h, pair := found.Rows[1], found.Comparisons[0]
	if h.Limited == 0 || h.Solved != int(easy) || h.Solved+h.Limited != 60 || math.Abs(h.Generated.Value-sum/easy) > 1e-9 || h.AtLeast <= h.Generated.Value {
		t.Errorf("%d solved and %d limited, with a mean of %v; want %v with %v", h.Solved, h.Limited, h.Generated, easy, sum/easy)
	}
	if pair.BothSolved != h.Solved || pair.Totals.Value != 1 {
		t.Errorf("the pair is %+v", pair)
	}
}

func TestAFalseClaimOfAdmissibilityIsCaught(t *testing.T) {
	config := configOf(t, 3, 2, "manhattan")
	config.All = true
	config.Heuristics[0].Options.Custom = &search.CustomHeuristic{Name: "wrong", Admissible: true, Estimate: func(tiles []uint8) int {
		return 9 * int(tiles[0]-1) * min(1, int(tiles[0])) / 2
	}}
	h := must(Run(t.Context(), config)).Rows[0]
	if e := h.Admissibility.Example; e == nil || !e.H.Exceeds(e.Length) || h.Error.Histogram[0].Value >= 0 {
		t.Errorf("found %+v", h.Admissibility)
	}
}

func TestParseHeuristics(t *testing.T) {
	base := search.Options{Algorithm: search.PlainIDA, Partition: "5-5-5"}
	with := func(heuristic search.Heuristic, algorithm search.Algorithm, noPruning bool) search.Options {
		return search.Options{Heuristic: heuristic, Algorithm: algorithm, NoPruning: noPruning, Partition: base.Partition}
	}
	got := must(ParseHeuristics("Manhattan:first-5, pdb:1,2,3/4,5+6,7:min:no-mirror,7-8=pdb:7-8:ida:no-prune,pdb:bpmx:compress-3:dual+none", base))
	want := []Heuristic{
		{Name: "Manhattan", Boards: 5, Options: with("manhattan", search.PlainIDA, false)},
		{Name: "pdb:1,2,3/4,5+6,7:min:no-mirror", Options: with("pdb:1,2,3/4,5+6,7:min:no-mirror", search.PlainIDA, false)},
		{Name: "7-8", Options: with("pdb:7-8:zero-aware:mirror", search.IDA, true)},
		{Name: "pdb:bpmx:compress-3:dual+none", Options: with("pdb:5-5-5:min:mirror:compress-3:dual:bpmx+none", search.PlainIDA, false)},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
