package search

import (
	"math/rand/v2"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

// BenchmarkGeneral reports each algorithm's cost for a generated node, on a
// board that is too hard to finish within the limit.
func BenchmarkGeneral(b *testing.B) {
	board := testutil.Square(b, 15, 14, 13, 12, 10, 11, 8, 9, 2, 6, 5, 1, 3, 7, 4, 0)
	goal := testutil.Goal(b, "first", 4, 4)
	for _, c := range []struct {
		name      string
		algorithm Algorithm
		heuristic Heuristic
		nodes     uint64
	}{
		{"ida-plain/manhattan", PlainIDA, Manhattan, 50e6},
		{"ida-plain/linear-conflict", PlainIDA, LinearConflict, 5e6},
		{"ida-plain/walking-distance", PlainIDA, WalkingDistance, 5e6},
		{"ida/manhattan", IDA, Manhattan, 50e6},
		{"ids", IterativeDeepening, NoHeuristic, 5e6},
		{"astar/manhattan/small", AStar, Manhattan, 20e3},
		{"astar/manhattan/large", AStar, Manhattan, 10e6},
		{"bfs", BFS, NoHeuristic, 1e6},
	} {
		b.Run(c.name, func(b *testing.B) {
			solver, generated := NewSolver(Config{}), uint64(0)
			options := Options{Algorithm: c.algorithm, Heuristic: c.heuristic, Limits: Limits{MaxNodes: c.nodes}}
			for b.Loop() {
				result, err := solver.Solve(b.Context(), board, goal, options)
				if err != nil || result.Status != StatusLimit {
					b.Fatal(result.Status, err)
				}
				generated += result.Generated
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(generated), "ns/node")
			b.ReportMetric(float64(generated)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
		})
	}
}

// BenchmarkEightPuzzles shows what a call costs beside its search, which here is some dozens of nodes.
func BenchmarkEightPuzzles(b *testing.B) {
	solver, goal, rng := NewSolver(Config{Threads: 1}), testutil.Goal(b, "last", 3, 3), rand.New(rand.NewPCG(1, 2))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := solver.Solve(b.Context(), puzzle.Random(goal, rng), goal, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
