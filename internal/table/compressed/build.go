package compressed

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table"
	"taquin/internal/table/pattern"
)

// Build compresses a classic table. It takes each set of cells for all tiles but tile 0 in
// turn, so that it reads a few of the source's cohorts at a time, and writes whole runs.
func Build(ctx context.Context, source *pattern.Table, factor int, progress table.Progress) (*Table, error) {
	defer runtime.KeepAlive(source)
	t, err := NewTable(ID{source.ID, factor})
	if err != nil {
		return nil, err
	}
	for i := range t.Data {
		t.Data[i] = pattern.Unreachable
	}
	b := builder{Table: t, source: source}
	var done uint64
	for set := range source.Index.Sets {
		if err := ctx.Err(); err != nil {
			t.Free()
			return nil, err
		}
		// A set of one cell fewer is met once with its lowest free cell added.
		for cell := 0; set.Has(cell); cell++ {
			b.mergeAll(set &^ (1 << cell))
			done += uint64(len(b.free) * source.Index.CohortStride / source.ID.Tiles())
			progress.Report(done, t.Entries)
		}
	}
	return t, nil
}

type builder struct {
	*Table
	source *pattern.Table
	// others are the cells of the tiles from 1 up, and weights what each adds to the rank once tile 0 lies after it.
	others  grid.Set
	weights [pattern.MaxTiles]int
	// free has the cells that are left for tile 0, along the path.
	free []freeCell
}

type freeCell struct {
	cohort []byte
	// after counts the other tiles that lie before it.
	after    int
	distance uint8
}

func (b *builder) mergeAll(others grid.Set) {
	index, tiles := b.source.Index, b.source.ID.Tiles()
	cells := (index.Grid.All() &^ others).Slice()
	slices.SortFunc(cells, func(x, y int) int { return cmp.Compare(b.place[x], b.place[y]) })
	b.others, b.free = others, b.free[:0]
	for _, cell := range cells {
		first := b.source.Entry(index.Key(others|1<<cell), 0, 0)
		b.free = append(b.free, freeCell{b.source.Data[first:][:index.CohortStride], others.Below(cell), b.distance[0][cell]})
	}
	b.put(placing{}, tiles-1, others, 0, index.CohortStride/tiles)
}

// put puts a tile on each cell that is left. rank is what the greater tiles add to [pattern.Rank],
// and weight is the tile's factorial.
func (b *builder) put(p placing, tile int, left grid.Set, rank, weight int) {
	if tile == 0 {
		b.merge(p, rank)
		return
	}
	for cells := left; cells != 0; cells &= cells - 1 {
		cell := cells.First()
		b.weights[b.others.Below(cell)] = weight
		b.put(b.with(p, tile, cell), tile-1, left&^(1<<cell), rank+weight*(cells.Len()-1), weight/tile)
	}
}

// merge takes in the entries that differ only in the cell of tile 0.
func (b *builder) merge(p placing, rank int) {
	ranks := [pattern.MaxTiles]int{rank}
	for i := range b.others.Len() {
		ranks[i+1] = ranks[i] + b.weights[i]
	}
	first := p.number * len(b.free)
	run, taken := first/b.ID.Factor, first%b.ID.Factor
	for digit := range b.free {
		at := &b.free[grayDigit(p.number, digit, len(b.free))]
		value := at.cohort[ranks[at.after]]
		if value != pattern.Unreachable {
			b.Data[run] = min(b.Data[run], value-at.distance-uint8(p.distance))
		}
		taken++
		if taken == b.ID.Factor {
			run, taken = run+1, 0
		}
	}
}
