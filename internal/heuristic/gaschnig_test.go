package heuristic

import (
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
)

func TestGaschnigIsTheDistanceWhenTilesJump(t *testing.T) {
	for _, name := range []string{"last", "snail"} {
		goal := testutil.Goal(t, name, 3, 2)
		e, queue := Gaschnig(goal), [][]uint8{grid.Tiles(goal)}
		distance := map[string]int{string(queue[0]): 0}
		for ; len(queue) > 0; queue = queue[1:] {
			tiles := queue[0]
			if got, want := e.Evaluate(tiles, nil), distance[string(tiles)]; got != want {
				t.Fatalf("%v to %v: got %d, want %d", tiles, goal, got, want)
			}
			for cell, tile := range tiles {
				next := slices.Clone(tiles)
				next[slices.Index(tiles, 0)], next[cell] = tile, 0
				if _, known := distance[string(next)]; !known {
					distance[string(next)], queue = distance[string(tiles)]+1, append(queue, next)
				}
			}
		}
	}
}
