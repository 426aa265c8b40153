package pattern

import (
	"context"

	"taquin/internal/machine"
	"taquin/internal/table"
)

// BuildMemory returns the bytes that [Build] needs, the table included.
func BuildMemory(id ID, indexes *Indexes) int64 {
	search := indexes.of(shape{id.Size, id.Tiles(), false})
	words := wordsOf(id.Tiles())
	return int64(indexes.For(id).Bytes()) + graphBytes(search) + int64(search.Cohorts())*int64(4*words+8*(words/wordsPerListed)+8)
}

// Build computes a table. Its progress counts the search's entries, which are zero-aware even for a classic table.
func Build(ctx context.Context, id ID, indexes *Indexes, threads int, progress table.Progress) (*Table, error) {
	s := searchOf(id, indexes.of(shape{id.Size, id.Tiles(), false}))
	t := &Table{ID: id, Index: indexes.For(id)}
	fill, room := t.fillBits, s.seenBytes()
	if id.Classic {
		fill, room = t.fillBytes, 0
	}
	if err := t.Allocate(t, t.Index.Entries(), t.Index.Bytes(), room); err != nil {
		return nil, err
	}
	if err := fill(ctx, s, threads, progress); err != nil {
		t.Free()
		return nil, err
	}
	return t, nil
}

// searchOf returns the search of a pattern, given a zero-aware index of its shape.
func searchOf(id ID, index *Index) *search {
	s := newSearch(index.graph(), index.Cohorts(), id.Tiles(), id.Size.Width)
	s.goal = node{set: id.Cells, cohort: uint32(index.Cohort(index.Key(id.Cells), id.Region.First()))}
	s.parity, s.entries = parityOf(index.Grid, id.Cells), index.Entries()
	return s
}

// fillBytes gives all regions of a set the same bytes, which thus get the least of their values.
func (t *Table) fillBytes(ctx context.Context, s *search, threads int, progress table.Progress) (err error) {
	start := func(n node) int { return t.Entry(t.Index.Key(n.set), 0, 0) }
	t.Histogram, err = s.runIntoBytes(ctx, t.Data, start, threads, progress)
	return err
}

// fillBits keeps the entries seen in the table's own memory, which it needs only
// afterwards. That spares the system the clearing of a third of the pages.
func (t *Table) fillBits(ctx context.Context, s *search, threads int, progress table.Progress) error {
	bits, err := machine.Allocate(wordBytes*s.words*len(s.cohorts) + BlockBits/8)
	if err != nil {
		return err
	}
	defer bits.Free()
	s.seen = machine.SliceOf[uint32](t.Block)
	s.record = func(n node, layer uint32, gained bitmap) int {
		if layer&2 != 0 {
			pack(gained, bits.Bytes[int(n.cohort)*wordBytes*s.words:])
		}
		return 0
	}
	t.Histogram, err = s.run(ctx, threads, progress)
	if err != nil {
		return err
	}
	s.seen = nil
	t.Block.Shrink(t.Index.Bytes() + table.Overread)
	t.Data = t.Block.Bytes[:t.Index.Bytes()]
	return t.transpose(ctx, bits.Bytes, s.layout, threads)
}
