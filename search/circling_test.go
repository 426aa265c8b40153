package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// unevenVariants leave room for millions of cheap moves within a bound.
func unevenVariants() (all []variant) {
	for _, cost := range []string{"1,1,1,1,10000000", "10000000,1,1,1,10000000", "1,100,10000,1000000,100000000", "1,1,1,1,40"} {
		all = append(all, variant{puzzle.Size{Width: 3, Height: 2}, "", cost, "123450", "12345"})
	}
	return append(all,
		variant{puzzle.Size{Width: 3, Height: 2}, "", "1,1,10000000", "112230", "11223"},
		variant{puzzle.Size{Width: 2, Height: 3}, "", "1,1,1,10000000,1/8", "**3450", "12345"},
		variant{puzzle.Size{Width: 4, Height: 2}, "", "1,1,1,1,1,1000,1000000", "12345670", "1234567"},
	)
}

// depthFirstSearches are those that a cheap cycle can hold.
func depthFirstSearches() (all []Options) {
	for _, weight := range []float64{0, 1.001, 2, 100} {
		for _, algorithm := range []Algorithm{IDA, PlainIDA, "rbfs"} {
			all = append(all, Options{Algorithm: algorithm, Heuristic: Manhattan, Weight: weight})
		}
		all = append(all, Options{Weight: weight})
	}
	return append(all, Options{Algorithm: "ids"}, Options{Algorithm: "dfs"}, Options{Algorithm: "local", Heuristic: Manhattan, Limits: Limits{MaxDepth: 1e10}})
}

func TestUnevenCostsAgreeWithDijkstra(t *testing.T) {
	solver, rng, boards, circled := rulesSolver(t), rand.New(rand.NewPCG(11, 12)), testutil.Sample(1, 20), 0
	for _, v := range unevenVariants() {
		least, order := v.dijkstra(1 << 30)
		for _, options := range depthFirstSearches() {
			for range max(boards*360/len(order), 1) {
				board := order[rng.IntN(len(order))]
				start, goal, rules := v.problem(t, board)
				options.Rules, options.Limits.MaxNodes = rules, 30e6
				r, err := solver.Solve(t.Context(), start, goal, options)
				bounded := options.Algorithm != "dfs" && options.Algorithm != "local"
				v.agree(t, r, err, board, least, bounded && options.Weight == 0)
				if bounded && float64(r.Cost) > max(options.Weight, 1)*float64(r.LowerBound) {
					t.Errorf("%s with %+v: the cost %d is not within the weight of %d", board, options, r.Cost, r.LowerBound)
				}
				var sum uint64
				for _, iteration := range r.Iterations {
					sum += iteration.Generated
				}
				if len(r.Iterations) > 0 && sum != r.Generated {
					t.Errorf("%s with %+v: the iterations have %d of %d nodes", board, options, sum, r.Generated)
				}
				if strings.Contains(r.Message, "circled") {
					circled++
				}
			}
		}
	}
	if circled < 20 {
		t.Errorf("only %d searches circled", circled)
	}
}

func TestUnevenCostsListEverySolution(t *testing.T) {
	solver, rng := rulesSolver(t), rand.New(rand.NewPCG(13, 14))
	for _, v := range unevenVariants() {
		least, order := v.dijkstra(1 << 30)
		var want []puzzle.Path
		var list func(board string, path puzzle.Path)
		list = func(board string, path puzzle.Path) {
			if least[board] == 0 {
				want = append(want, slices.Clone(path))
			}
			v.neighbours(board, func(next string, m puzzle.Move, cost int) {
				if least[next]+cost == least[board] {
					list(next, append(path, m))
				}
			})
		}
		for _, options := range []Options{{MaxSolutions: 1000}, {Heuristic: Manhattan, MaxSolutions: 1000}, {Algorithm: "ucs", MaxSolutions: 1}} {
			board := order[len(order)-1-rng.IntN(len(order)/2)]
			start, goal, rules := v.problem(t, board)
			want = nil
			list(board, nil)
			options.Rules, options.Limits.MaxNodes = rules, 30e6
			r, err := solver.Solve(t.Context(), start, goal, options)
			v.agree(t, r, err, board, least, true)
			isCut := len(want) > options.MaxSolutions
			if !slices.EqualFunc(r.Solutions, want[:min(len(want), options.MaxSolutions)], slices.Equal) || isCut != strings.Contains(r.Message, "is cut") {
				t.Errorf("%+v: %s has the solutions %v, but got %v (%s)", v, board, want, r.Solutions, r.Message)
			}
		}
	}
}

// The tables of small boards are exact, so here each has two tiles.
func TestUnevenCostsOnWeakTables(t *testing.T) {
	solver, rng, circled := rulesSolver(t), rand.New(rand.NewPCG(15, 16)), 0
	for _, v := range unevenVariants()[:4] {
		least, order := v.dijkstra(1 << 30)
		for range 10 {
			board := order[rng.IntN(len(order))]
			start, goal, rules := v.problem(t, board)
			r, err := solver.Solve(t.Context(), start, goal, Options{Rules: rules, Partition: "1,5/2,3/4", Limits: Limits{MaxNodes: 30e6}})
			v.agree(t, r, err, board, least, true)
			if strings.Contains(r.Message, "circled") {
				circled++
			}
		}
	}
	if circled == 0 {
		t.Error("no search circled")
	}
}

func TestUnevenCostsKeepToTheLimits(t *testing.T) {
	solver, goal := rulesSolver(t), testutil.Goal(t, "last", 4, 4)
	board := puzzle.Random(goal, rand.New(rand.NewPCG(17, 18)))
	nodes := testutil.Sample[uint64](10_000, 50_000)
	for _, cost := range []string{strings.Repeat("1,", 14) + "10000000000", "1,1,1,1,1" + strings.Repeat(",10000000000", 10)} {
		for _, options := range depthFirstSearches() {
			options.Rules.Cost, options.Limits.MaxNodes = cost, nodes
			r, err := solver.Solve(t.Context(), board, goal, options)
			if err != nil || r.Generated > nodes+1000 || r.Status != StatusLimit && r.Moves == nil {
				t.Errorf("%+v gave %+v (%v)", options, r, err)
			}
		}
	}
}

func TestAWeightedSearchSoonStopsCircling(t *testing.T) {
	solver, goal, rng := rulesSolver(t), testutil.Goal(t, "last", 4, 4), rand.New(rand.NewPCG(5, 7))
	for range 3 {
		board := grid.RandomWalk(goal, 36, rng)
		options := Options{Rules: puzzle.Rules{Cost: "inverse"}, Heuristic: Manhattan, Weight: 5, Limits: Limits{MaxNodes: 1e6}}
		r, err := solver.Solve(t.Context(), board, goal, options)
		if err != nil || r.Status != StatusSolved || r.Cost > 5*r.LowerBound {
			t.Errorf("%v gave %+v (%v)", board, r, err)
		}
	}
}

func TestAWeightKeepsTheGrowthOfTheBound(t *testing.T) {
	solver, goal := rulesSolver(t), testutil.Goal(t, "last", 4, 4)
	board := testutil.Square(t, 0, 1, 4, 11, 5, 2, 7, 3, 9, 10, 15, 14, 13, 6, 12, 8)
	options := Options{Rules: puzzle.Rules{Cost: "inverse"}, Heuristic: Manhattan}
	plain, err := solver.Solve(t.Context(), board, goal, options)
	if err != nil {
		t.Fatal(err)
	}
	options.Weight = 1.1
	r, err := solver.Solve(t.Context(), board, goal, options)
	if err != nil || r.Generated > 2*plain.Generated || r.LowerBound > plain.Cost || 10*r.Cost > 11*r.LowerBound {
		t.Errorf("no weight takes %d nodes for a cost of %d, but a weight gave %+v (%v)", plain.Generated, plain.Cost, r, err)
	}
}
