package compare

import (
	"math"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

func TestBranchingOfFullTrees(t *testing.T) {
	for generated, want := range map[uint64]float64{6: 1, 63: 2, 111_111: 10} {
		row := Row{Result: search.Result{Status: search.StatusSolved, Moves: make(puzzle.Path, 5), Generated: generated}}
		if got := row.Branching(); math.Abs(got-want) > 1e-9 {
			t.Errorf("%d nodes: got %g, want %g", generated, got, want)
		}
	}
}

func TestEveryAlgorithmEntersByDefault(t *testing.T) {
	for _, algorithm := range search.Algorithms() {
		if !slices.ContainsFunc(Entrants(nil, nil), func(e Entrant) bool { return e.Algorithm == algorithm }) {
			t.Errorf("%s is missing", algorithm)
		}
	}
}

func TestOnlyAProvenAnswerIsCalledOptimal(t *testing.T) {
	board, goal := testutil.Square(t, 8, 6, 7, 2, 5, 4, 3, 0, 1), testutil.Goal(t, "last", 3, 3)
	entrants := Entrants([]search.Algorithm{search.AStar, search.Greedy, search.BFS}, []search.Heuristic{search.Manhattan})
	options := search.Options{Limits: search.Limits{MaxNodes: 50_000}}
	rows, err := Run(t.Context(), search.NewSolver(search.Config{}), board, goal, options, entrants, nil)
	if err != nil {
		t.Fatal(err)
	}
	var verdicts []string
	for _, row := range rows {
		verdicts = append(verdicts, verdict(row, rows))
	}
	verdicts = append(verdicts, verdict(rows[1], rows[1:]))
	if want := []string{"yes", "no", "-", "unproven"}; !slices.Equal(verdicts, want) {
		t.Errorf("got %v, want %v", verdicts, want)
	}
	var table strings.Builder
	if err := Write(&table, text.Plain, rows); err != nil || !strings.Contains(table.String(), "[1] "+rows[2].Message) {
		t.Errorf("got error %v and\n%s", err, &table)
	}
}
