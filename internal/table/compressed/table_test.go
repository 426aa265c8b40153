package compressed

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

func TestARunHasTheLeastExcessOfItsEntries(t *testing.T) {
	for _, c := range []struct {
		size  puzzle.Size
		cells []int
	}{{puzzle.Size{Width: 3, Height: 4}, []int{0, 1, 3, 4}}, {puzzle.Size{Width: 2, Height: 3}, []int{0, 1, 2, 3, 4}}, {puzzle.Size{Width: 3, Height: 3}, []int{4}}} {
		id, _ := pattern.Identify(c.size, grid.SetOf(c.cells...), c.size.Cells()-1, true)
		whole, err := pattern.Build(t.Context(), id, new(pattern.Indexes), 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		tiles, frame := []uint8{0, 1, 2, 3, 4}[:len(c.cells)], grid.Symmetries(id.Size)[0].Cell
		for _, factor := range []int{1, 2, 3, 7, 100, math.MaxInt} {
			var done uint64
			small, err := Build(t.Context(), whole, factor, func(entries, _ uint64) { done = entries })
			if err != nil || done != id.Placings() {
				t.Fatal(done, err)
			}
			least, members := bytes.Repeat([]byte{pattern.Unreachable}, len(small.Data)), make([]int, len(small.Data))
			for _, placing := range combin.Permutations(c.size.Cells(), len(tiles)) {
				var cellOf [32]uint8
				manhattan := 0
				for tile, cell := range placing {
					cellOf[tile], manhattan = uint8(cell), manhattan+id.Size.Distance(cell, id.Cells.Slice()[tile])
				}
				run, distance := small.Locate(tiles, &cellOf, &frame)
				if distance != manhattan {
					t.Fatalf("%v has the distance %d, want %d", placing, distance, manhattan)
				}
				members[run]++
				cells, rank := pattern.Locate(tiles, &cellOf, &frame)
				if value := whole.Read(whole.Entry(whole.Index.Key(cells), 0, rank)); value != pattern.Unreachable {
					least[run] = min(least[run], value-uint8(manhattan))
				}
			}
			short := slices.IndexFunc(members[:len(members)-1], func(count int) bool { return count != factor })
			if short >= 0 || members[len(members)-1] == 0 || !bytes.Equal(small.Data, least) {
				t.Errorf("%s by %d: run %d has another size, or a value is not the least", id.Name(), factor, short)
			}
			small.Free()
		}
		whole.Free()
	}
}
