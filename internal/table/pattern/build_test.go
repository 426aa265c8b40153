package pattern

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/puzzle"
)

var fifteen = puzzle.Size{Width: 4, Height: 4}

// plainState is the cell of each pattern tile, then the blank's.
type plainState [MaxTiles + 1]uint8

// plainBuild is the oracle: a search over whole states in which the moves of
// other tiles are free. It shares no code with the builder.
func plainBuild(id ID) map[plainState]int {
	k := id.Tiles()
	var goal plainState
	for tile, cell := range id.Cells.Slice() {
		goal[tile] = uint8(cell)
	}
	goal[k] = uint8(id.Region.First())
	values := map[plainState]int{}
	for depth, layer := 0, []plainState{goal}; len(layer) > 0; depth++ {
		var next []plainState
		for i := 0; i < len(layer); i++ {
			state := layer[i]
			if _, seen := values[state]; seen {
				continue
			}
			values[state] = depth
			for m := puzzle.Up; m <= puzzle.Down; m++ {
				cell, ok := id.Size.Neighbour(int(state[k]), m)
				if !ok {
					continue
				}
				child := state
				child[k] = uint8(cell)
				if tile := slices.Index(state[:k], uint8(cell)); tile >= 0 {
					child[tile] = state[k]
					next = append(next, child)
				} else {
					layer = append(layer, child)
				}
			}
		}
		layer = next
	}
	return values
}

func build(t testing.TB, size puzzle.Size, cells []int, blank int, classic bool) *Table {
	t.Helper()
	id, _ := Identify(size, grid.SetOf(cells...), blank, classic)
	table, err := Build(context.Background(), id, new(Indexes), runtime.GOMAXPROCS(0), nil)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestTablesEqualThePlainBuilder(t *testing.T) {
	for _, c := range []struct {
		width, height, blank int
		cells                []int
	}{
		{2, 2, 3, []int{0, 1, 2}},
		{4, 4, 0, []int{5}},
		{4, 4, 0, []int{1, 4}},
		{4, 4, 15, []int{1, 4}},
		{4, 4, 5, []int{1, 4, 6}},
		{3, 3, 4, []int{1, 3, 5, 7, 8}},
		{3, 3, 8, []int{0, 1, 2, 3, 4, 5, 6, 7}},
		{4, 2, 0, []int{2, 3, 4, 5, 6, 7}},
		{2, 5, 4, []int{0, 2, 3, 7, 8}},
		{4, 3, 1, []int{0, 5, 6, 11}},
		{5, 5, 12, []int{7, 11, 24}},
	} {
		if (testing.Short() || !testutil.All()) && c.width*c.height*len(c.cells) > 48 {
			continue
		}
		for _, classic := range []bool{false, true} {
			t.Run(fmt.Sprint(c, classic), func(t *testing.T) {
				checkAgainstPlain(t, build(t, puzzle.Size{Width: c.width, Height: c.height}, c.cells, c.blank, classic))
			})
		}
	}
}

func checkAgainstPlain(t *testing.T, table *Table) {
	k := table.ID.Tiles()
	want, placings := map[int]int{}, map[int]Placing{}
	for state, value := range plainBuild(table.ID) {
		p := Placing{Blank: int(state[k])}
		for tile, cell := range state[:k] {
			p.Cells |= 1 << cell
			p.Tile[cell] = uint8(tile)
		}
		entry := table.Entry(table.Index.Key(p.Cells), p.Blank, p.Rank())
		if old, seen := want[entry]; !seen || value < old {
			want[entry], placings[entry] = value, p
		}
	}
	histogram := make([]uint64, len(table.Histogram))
	for entry, value := range want {
		walk := []Descent{{Table: table, Placing: placings[entry]}}
		if err := Descend(walk); err != nil || walk[0].Value != value {
			t.Fatalf("entry %d has value %d (%v), want %d", entry, walk[0].Value, err, value)
		}
		histogram[value]++
	}
	if !slices.Equal(histogram, table.Histogram) {
		t.Errorf("histogram %v, want %v", table.Histogram, histogram)
	}
}

func TestClassicTablesEqualThePublishedHistograms(t *testing.T) {
	for _, row := range testutil.Rows(t, "boards/pdb15-histograms.txt") {
		tiles := testutil.Ints(t, strings.Split(row[0], ","))
		if len(tiles) > testutil.Sample(7, MaxTiles) {
			continue
		}
		table := build(t, fifteen, tiles, 0, true)
		if got, want := fmt.Sprint(table.Histogram), fmt.Sprint(row[1:]); got != want {
			t.Errorf("tiles %s:\n got %s\nwant %s", row[0], got, want)
		}
		table.Free()
	}
}

func TestIndexesHaveThePublishedSizes(t *testing.T) {
	for _, c := range []struct {
		side, tiles, cohorts int
		entries              uint64
	}{
		{4, 6, 16_412, 11_816_640},
		{4, 7, 27_748, 139_849_920},
		{4, 8, 35_347, 1_425_191_040},
		{5, 6, 251_400, 181_008_000},
		{5, 7, 806_876, 4_066_655_040},
	} {
		index := newIndex(shape{size: puzzle.Size{Width: c.side, Height: c.side}, tiles: c.tiles})
		if index.Cohorts() != c.cohorts || index.Entries() != c.entries {
			t.Errorf("%+v: got %d cohorts and %d entries", c, index.Cohorts(), index.Entries())
		}
	}
}

func TestRanksRoundTrip(t *testing.T) {
	order := make([]uint8, 7)
	for rank := range factorial(len(order)) {
		unrank(rank, order)
		if got := Rank(order); got != rank {
			t.Fatalf("rank %d gives %v, which ranks as %d", rank, order, got)
		}
		i := rank % (len(order) - 1)
		want := rank + Pass(int(order[i]), int(order[i+1]))
		if order[i], order[i+1] = order[i+1], order[i]; Rank(order) != want {
			t.Fatalf("after a swap %v ranks as %d, want %d", order, Rank(order), want)
		}
	}
}

func TestOnlyEquivalentPatternsShareATable(t *testing.T) {
	corner, _ := Identify(fifteen, grid.SetOf(1, 4), 0, false)
	if turned, _ := Identify(fifteen, grid.SetOf(11, 14), 15, false); turned != corner {
		t.Errorf("a turned pattern has table %v, want %v", turned, corner)
	}
	if outside, _ := Identify(fifteen, grid.SetOf(1, 4), 15, false); outside == corner {
		t.Error("the same cells with the blank in another region share a table")
	}
}

func TestBuildStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	id, _ := Identify(fifteen, grid.SetOf(1, 2, 3, 4, 5), 0, false)
	_, err := Build(ctx, id, new(Indexes), 2, func(uint64, uint64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, c := range []struct {
		side  int
		cells []int
	}{
		{4, []int{1, 2, 3, 4, 5, 6, 7}},
		{4, []int{8, 9, 10, 11, 12, 13, 14, 15}},
		{5, []int{1, 5, 6, 10, 11, 12}},
		{5, []int{1, 2, 5, 6, 7, 10, 11}},
	} {
		b.Run(fmt.Sprintf("%dx%d/%d-tiles", c.side, c.side, len(c.cells)), func(b *testing.B) {
			for b.Loop() {
				build(b, puzzle.Size{Width: c.side, Height: c.side}, c.cells, 0, false).Free()
			}
		})
	}
}
