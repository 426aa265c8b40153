package trace

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/puzzle"
	"taquin/search"
)

// record solves a board of 22 moves.
func record(t *testing.T, algorithm search.Algorithm, limit int) (*Recorder, search.Result, []search.Node) {
	t.Helper()
	board, goal := testutil.Goal(t, "last", 3, 3), testutil.Goal(t, "first", 3, 3)
	options := search.Options{Algorithm: algorithm, Heuristic: search.Manhattan, Limits: search.Limits{MaxNodes: 20_000}}
	recorder, solver := NewRecorder(options, limit), search.NewSolver(search.Config{Threads: 1})
	options.Observe = recorder.Observe
	result, err := solver.Solve(t.Context(), board, goal, options)
	if err != nil {
		t.Fatal(err)
	}
	path, err := Path(t.Context(), solver, board, goal, options, result)
	if err != nil {
		t.Fatal(err)
	}
	return recorder, result, path
}

func TestOpenForetellsTheNextExpansion(t *testing.T) {
	for _, algorithm := range catalog.Names[search.Algorithm](engine.Trace) {
		recorder, result, _ := record(t, algorithm, 1000)
		trees, omitted := recorder.Opening()
		steps := uint64(0)
		for _, tree := range trees {
			next := tree.Root
			for step := range tree.Steps() {
				if steps++; step.Node != next {
					t.Fatalf("%s: expansion %d is of node %d, but OPEN began with %+v", algorithm, steps, step.Node.ID, next)
				}
				if next = nil; len(step.Open) > 0 {
					next = step.Open[0]
				}
				if !slices.Contains(step.Closed, step.Node) || slices.Contains(step.Open, step.Node) {
					t.Fatalf("%s: node %d did not pass from OPEN to CLOSED", algorithm, step.Node.ID)
				}
			}
		}
		if steps != min(result.Expanded, 1000) || steps+omitted != result.Expanded {
			t.Errorf("%s: %d steps and %d omitted, of %d expansions", algorithm, steps, omitted, result.Expanded)
		}
	}
}

// eachSearch records every algorithm, with and without a heuristic, on boards of up to 8 moves.
func eachSearch(t *testing.T, check func(name string, last *Tree, result search.Result, goal puzzle.Board)) {
	goal, solver := testutil.Goal(t, "last", 3, 3), search.NewSolver(search.Config{Threads: 1})
	rng := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		board := goal
		for range 12 {
			if next, err := board.Apply(puzzle.Move(rng.IntN(4))); err == nil {
				board = next
			}
		}
		for _, algorithm := range []search.Algorithm{search.AStar, search.UniformCost, search.Greedy, search.PlainIDA, search.IDA, search.IterativeDeepening} {
			for _, heuristic := range []search.Heuristic{search.NoHeuristic, search.Manhattan} {
				options := search.Options{Algorithm: algorithm, Heuristic: heuristic}
				recorder := NewRecorder(options, 100_000)
				options.Observe = recorder.Observe
				result, err := solver.Solve(t.Context(), board, goal, options)
				if err != nil {
					t.Fatal(err)
				}
				if trees, _ := recorder.Opening(); len(trees) > 0 {
					check(fmt.Sprint(algorithm, " ", heuristic, " ", board), trees[len(trees)-1], result, goal)
				}
			}
		}
	}
}

func TestTheGoalHeadsTheLastOpen(t *testing.T) {
	eachSearch(t, func(name string, tree *Tree, _ search.Result, goal puzzle.Board) {
		var head *Node
		for step := range tree.Steps() {
			if len(step.Open) > 0 {
				head = step.Open[0]
			}
		}
		if !head.Board.Equal(goal) {
			t.Errorf("%s: the last OPEN begins with %v", name, head.Board)
		}
	})
}

func TestUnreachedNodesAreThoseAfterTheSolution(t *testing.T) {
	total := 0
	eachSearch(t, func(name string, tree *Tree, result search.Result, _ puzzle.Board) {
		want, node, marked := 0, tree.Root, tree.MarkUnreached(result.Iterations)
		for _, move := range result.Moves {
			taken := slices.IndexFunc(node.Children, func(child *Node) bool { return child.Move == move })
			for i, child := range node.Children {
				after := i > taken && !tree.KeepsClosed()
				if after {
					want++
				}
				if child.Unreached != after {
					t.Errorf("%s: child %d of node %d has Unreached %t", name, i, node.ID, child.Unreached)
				}
			}
			node = node.Children[taken]
		}
		if total += marked; marked != want {
			t.Errorf("%s: %d nodes are marked, want %d", name, marked, want)
		}
	})
	if total == 0 {
		t.Error("no node was unreached, so nothing was tested")
	}
}

func TestTheSolutionIsMarkedWhereverTheTreeIsCut(t *testing.T) {
	for _, algorithm := range []search.Algorithm{search.AStar, search.PlainIDA} {
		for limit, wantAdded := range map[int]bool{3: true, 10_000: false} {
			recorder, result, path := record(t, algorithm, limit)
			node := recorder.Tree(path).Root
			for _, step := range path[1:] {
				node = node.Children[slices.IndexFunc(node.Children, func(child *Node) bool { return child.OnPath })]
				if !node.Board.Equal(step.Board) || node.G != step.G || node.H != step.H {
					t.Fatalf("%s: the tree has %+v where the path has %+v", algorithm, node.Node, step)
				}
			}
			if len(result.Moves) != 22 || node.G != 22 || node.H != 0 || node.Added != wantAdded {
				t.Errorf("%s cut at %d: the path ends in %+v", algorithm, limit, node)
			}
		}
	}
}
