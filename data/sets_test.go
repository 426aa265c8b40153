package data_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"taquin/data"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func TestSetsHoldTheirSeedsBoardsAndLengths(t *testing.T) {
	solver := search.NewSolver(search.Config{Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()}), NoBuild: true})
	for name, solved := range map[string]int{"random-3x3": 1000, "random-4x4": 20} {
		records, err := data.Set(name)
		if err != nil || len(records) != 1000 {
			t.Fatalf("%s: %d boards, %v", name, len(records), err)
		}
		rng := rand.New(rand.NewPCG(2025, 0))
		for i, r := range records {
			if want := puzzle.Random(r.Goal, rng); !r.Board.Equal(want) {
				t.Fatalf("%s: board %s is %v, want %v", name, r.ID, r.Board, want)
			}
			if i >= solved {
				continue
			}
			if result, err := solver.Solve(t.Context(), r.Board, r.Goal, search.Options{}); err != nil || len(result.Moves) != r.Length {
				t.Errorf("%s: board %s has length %d, but is listed with %d (%v)", name, r.ID, len(result.Moves), r.Length, err)
			}
		}
	}
}

func TestHardSetIsHardAndDistinct(t *testing.T) {
	records, err := data.Set(" Hard-4x4")
	if err != nil {
		t.Fatal(err)
	}
	distinct := map[string]bool{}
	for _, r := range records {
		distinct[r.Board.String()] = true
		parity := r.Board.Size().Distance(r.Board.Blank(), r.Goal.Blank()) % 2
		if !puzzle.Solvable(r.Board, r.Goal) || r.Length < 66 || r.Length > 80 || r.Length%2 != parity {
			t.Errorf("board %s, %v, has length %d", r.ID, r.Board, r.Length)
		}
	}
	if len(distinct) != 50 {
		t.Errorf("%d distinct boards, want 50", len(distinct))
	}
}

func TestUnknownSetNamesTheOthers(t *testing.T) {
	if _, err := data.Set("../read.go"); err == nil || !strings.Contains(err.Error(), "random-4x4") {
		t.Errorf("got %v", err)
	}
}
