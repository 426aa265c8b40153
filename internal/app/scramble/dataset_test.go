package scramble

import (
	"reflect"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
	"taquin/search"
)

func makeDataset(t *testing.T, d Dataset) []Group {
	t.Helper()
	d.Progress = func(string, int, int) {}
	groups, err := d.Make(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return groups
}

func TestADatasetOfASmallBoardIsItsWholeSpace(t *testing.T) {
	goal := testutil.Goal(t, "snail", 2, 4)
	lengths := lengthsByBFS(goal)
	d := Dataset{Goal: goal, PerLength: 10_000}
	for length := range 45 {
		d.Lengths = append(d.Lengths, length)
	}
	seen := map[string]bool{}
	for _, g := range makeDataset(t, d) {
		for _, b := range g.Boards {
			if seen[b.Board.String()] || lengths[b.Board.String()] != g.Length {
				t.Fatalf("%v is repeated, or does not need %d moves", b.Board, g.Length)
			}
			seen[b.Board.String()] = true
			for m, best := range b.Best {
				if next, err := b.Board.Apply(puzzle.Move(m)); best != (err == nil && lengths[next.String()] < g.Length) {
					t.Fatalf("%v: the best moves are not %v", b.Board, b.BestMoves())
				}
			}
		}
	}
	if len(seen) != len(lengths) {
		t.Errorf("%d boards of %d", len(seen), len(lengths))
	}
}

func TestEachSamplingLabelsAsAnotherSearchDoes(t *testing.T) {
	d := Dataset{Goal: testutil.Goal(t, "first", 4, 3), Lengths: []int{12, 22, 35, 36, 45}, PerLength: 12, Seed: 3, Solver: newSolver(t), Threads: 1}
	groups := makeDataset(t, d)
	for i, want := range []Sampling{Listed, Walked, Uniform, Uniform, Walked} {
		g := groups[i]
		if g.Sampling != want || len(g.Boards) != d.PerLength {
			t.Errorf("length %d has %d boards, by %s", g.Length, len(g.Boards), g.Sampling)
		}
		for _, b := range g.Boards {
			best, result, err := d.Solver.BestMoves(t.Context(), b.Board, d.Goal, search.Options{Algorithm: search.AStar})
			if err != nil || len(result.Moves) != g.Length || !slices.Equal(best, b.BestMoves()) {
				t.Errorf("%v has %d moves and %v, want %d and %v (%v)", b.Board, g.Length, b.BestMoves(), len(result.Moves), best, err)
			}
		}
	}
	if d.Threads, d.Options.Partition = 3, "1..5/6..11"; !reflect.DeepEqual(makeDataset(t, d), groups) {
		t.Error("the threads or the tables change the boards")
	}
	d.Seed++
	for i, g := range makeDataset(t, d) {
		if g.Boards[0].Board.Equal(groups[i].Boards[0].Board) {
			t.Errorf("the seed does not change length %d", g.Length)
		}
	}
}
