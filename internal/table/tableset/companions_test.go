package tableset

import (
	"slices"
	"testing"

	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

func TestOneBuildServesEveryGoalOfThe24Puzzle(t *testing.T) {
	size := puzzle.Size{Width: 5, Height: 5}
	first, _ := puzzle.Goal("first", size)
	stored := map[string]bool{}
	// These cells are one of each class that turns and flips exchange.
	for _, blank := range []int{0, 1, 2, 6, 13, 12} {
		goal, _ := puzzle.NewBoard(size, slices.Insert(first.Tiles()[1:], blank, 0))
		set, err := Fix(rules.Usual(goal), Choice{})
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range slices.Concat(set.Specs, set.companions(false), set.companions(true)) {
			if blank > 0 && !stored[spec.Name] {
				t.Fatalf("with the blank in cell %d, %v needs a build", blank, spec.Title)
			}
			stored[spec.Name] = true
		}
	}
}
