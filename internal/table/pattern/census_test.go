package pattern

import (
	"context"
	"errors"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestCensusEqualsThePublishedCounts(t *testing.T) {
	for _, c := range []struct {
		name                 string
		width, height, blank int
	}{{"2x3", 3, 2, 5}, {"2x4", 2, 4, 0}, {"2x5", 5, 2, 9}, {"3x3", 3, 3, 8}, {"3x3-centre", 3, 3, 4}, {"3x4", 4, 3, 11}} {
		if c.width*c.height > 10 && !testutil.All() {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			var want []uint64
			for _, row := range testutil.Rows(t, "boards/dist-"+c.name+".txt") {
				want = append(want, uint64(testutil.Ints(t, row)[1]))
			}
			got, err := Census(t.Context(), puzzle.Size{Width: c.width, Height: c.height}, c.blank, 2, nil)
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("got %v (%v), want %v", got, err, want)
			}
		})
	}
}

func TestCensusEqualsAPlainSearchForEveryGoal(t *testing.T) {
	for _, size := range []puzzle.Size{{Width: 2, Height: 2}, {Width: 2, Height: 3}, {Width: 3, Height: 2}, {Width: 4, Height: 2}} {
		for blank := range size.Cells() {
			tiles := make([]int, size.Cells())
			for cell := range tiles {
				tiles[cell] = (cell + len(tiles) - blank) % len(tiles)
			}
			goal, err := puzzle.NewBoard(size, tiles)
			if err != nil {
				t.Fatal(err)
			}
			space := testutil.Space(goal)
			want := make([]uint64, space[len(space)-1].Length+1)
			for _, instance := range space {
				want[instance.Length]++
			}
			if got, err := Census(t.Context(), size, blank, 2, nil); err != nil || !slices.Equal(got, want) {
				t.Errorf("%v: got %v (%v), want %v", goal, got, err, want)
			}
		}
	}
}

func TestCensusStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Census(ctx, puzzle.Size{Width: 3, Height: 3}, 0, 1, func(uint64, uint64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
