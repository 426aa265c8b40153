package colour

import (
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

func game(t *testing.T, width, height int, r puzzle.Rules) *rules.Game {
	goal, _ := puzzle.Goal("last", puzzle.Size{Width: width, Height: height})
	g, err := rules.New(r, goal)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEveryLadderHasValidTables(t *testing.T) {
	for _, size := range [][2]int{{2, 2}, {3, 3}, {2, 5}, {4, 3}, {4, 4}, {5, 4}, {5, 5}, {12, 2}, {3, 8}} {
		halves := make([]int, size[0]*size[1]-1)
		for i := range halves {
			halves[i] = 1 + i%2
		}
		for _, r := range []puzzle.Rules{{Metric: puzzle.MultiTile}, {Cost: "inverse"}, {Labels: halves}, {Open: []int{1, 2, 3}, Cost: "heavy"}} {
			for _, plan := range Ladder(game(t, size[0], size[1], r), true) {
				for _, id := range plan.IDs() {
					if parsed, ok := ParseName(id.Name()); !ok || parsed != id {
						t.Errorf("%v under %+v has the table %s (%v)", size, r, id.Name(), id.validate())
					}
				}
			}
		}
	}
}

func TestRanksCountTheBoardsInOrder(t *testing.T) {
	for _, name := range []string{"2x2-mtm-0123-1x1-1x1-1x1", "3x3-stm-011223333-2x1-2x5-4x0", "5x5-stm-0123333333333333333333333-1x1-1x1-22x0"} {
		id, _ := ParseName(name)
		table, err := NewTable(id)
		if err != nil {
			t.Fatal(err)
		}
		var rank uint64
		for _, b := range table.blocks {
			for _, left := range b.left {
				for _, right := range b.right {
					if got := table.Rank(uint64(left) | uint64(right)<<32); got != rank {
						t.Fatalf("%s: board %d has the rank %d", name, rank, got)
					}
					rank++
				}
			}
		}
		if rank != id.Entries() {
			t.Errorf("%s has %d boards, not %d", name, rank, id.Entries())
		}
	}
}

func TestPublishedDiametersInSlides(t *testing.T) {
	for size, want := range map[[2]int]int{{2, 2}: 6, {3, 2}: 20, {4, 2}: 25, {3, 3}: 24, {5, 2}: 36} {
		if size[0]*size[1] > 9 && !testutil.All() {
			continue
		}
		counts, err := Census(t.Context(), game(t, size[0], size[1], puzzle.Rules{Metric: puzzle.MultiTile}), 2, func(_, _ uint64) {})
		if err != nil || len(counts)-1 != want {
			t.Errorf("%v has the diameter %d, but got %v (%v)", size, want, counts, err)
		}
	}
}
