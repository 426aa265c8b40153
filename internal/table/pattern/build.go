package pattern

import (
	"context"
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"

	"taquin/internal/grid"
	"taquin/internal/machine"
)

// builder runs a breadth-first search backwards from the goal, over one bitmap
// of the entries seen.
//
// In each layer a cohort pulls the bitmaps of its neighbours, and what it had not
// seen before is the layer's share. A move changes the chessboard colour of one
// tile's cell, so the cohorts that change in a layer are never neighbours. That is
// why no frontier is kept apart, and why threads need no locks.
//
// Reading those bitmaps from memory is most of the work. In its first and last layers a
// cohort gains only a few words, so it lists them, and its neighbours read the list.
type builder struct {
	table *Table
	index *Index // zero-aware, even for a classic table
	graph
	layout   wordLayout
	shuffles *shuffles
	words    int // in a cohort
	seen     []uint32
	// bits is a zero-aware table's data, cohort by cohort.
	bits    []byte
	cohorts []cohortState
	// lists has room for listed words of each cohort.
	lists  []listedWord
	listed int
}

// wordsPerListed trades memory for speed. A listed word takes the room of two.
const wordsPerListed = 16

type cohortState struct {
	unseen  uint32
	changed uint16 // the last layer in which it gained entries, plus 1
	listed  uint16 // the words that it gained then, or 0 if they were too many
}

// BuildMemory returns the bytes that [Build] needs, the table included.
func BuildMemory(id ID, indexes *Indexes) int64 {
	search := indexes.of(shape{id.Size, id.Tiles(), false})
	words := wordsOf(id.Tiles())
	return int64(indexes.For(id).Bytes()) + graphBytes(search) + int64(search.Cohorts())*int64(4*words+8*(words/wordsPerListed)+8)
}

// Build computes a table. If progress is not nil, it is told after each layer how
// many of the search's entries have been reached.
func Build(ctx context.Context, id ID, indexes *Indexes, threads int, progress func(done, total uint64)) (*Table, error) {
	index, layout := indexes.of(shape{id.Size, id.Tiles(), false}), newWordLayout(id.Tiles())
	b := &builder{
		index: index, graph: index.graph(),
		layout: layout, shuffles: newShuffles(id.Tiles(), id.Size.Width, layout),
		words:   wordsOf(id.Tiles()),
		cohorts: make([]cohortState, index.Cohorts()),
	}
	for i := range b.cohorts {
		b.cohorts[i].unseen = uint32(factorial(id.Tiles()))
	}
	fill, room := b.fillZeroAware, b.seenBytes()
	if id.Classic {
		fill, room = b.fillClassic, 0
	}
	var err error
	b.table, err = newTable(id, indexes, room)
	if err != nil {
		return nil, err
	}
	if err := fill(ctx, threads, progress); err != nil {
		b.table.Free()
		return nil, err
	}
	return b.table, nil
}

func (b *builder) seenBytes() int { return 4 * b.words * len(b.cohorts) }

func (b *builder) fillClassic(ctx context.Context, threads int, progress func(done, total uint64)) error {
	seen, err := machine.Allocate(b.seenBytes())
	if err != nil {
		return err
	}
	defer seen.Free()
	b.seen = machine.SliceOf[uint32](seen)
	for i := range b.table.Data {
		b.table.Data[i] = Unreachable
	}
	return b.run(ctx, threads, progress)
}

// fillZeroAware keeps the entries seen in the table's own memory, which it needs only
// afterwards. That spares the system the clearing of a third of the pages.
func (b *builder) fillZeroAware(ctx context.Context, threads int, progress func(done, total uint64)) error {
	bits, err := machine.Allocate(wordBytes*b.words*len(b.cohorts) + BlockBits/8)
	if err != nil {
		return err
	}
	defer bits.Free()
	b.seen, b.bits = machine.SliceOf[uint32](b.table.Block), bits.Bytes
	if err := b.run(ctx, threads, progress); err != nil {
		return err
	}
	b.seen = nil
	b.table.fit()
	return b.transpose(ctx, threads)
}

func (b *builder) run(ctx context.Context, threads int, progress func(done, total uint64)) (err error) {
	table, index, id := b.table, b.index, b.table.ID
	b.listed = b.words / wordsPerListed
	lists, err := machine.Allocate(8 * b.listed * len(b.cohorts))
	if err != nil {
		return err
	}
	defer lists.Free()
	b.lists = machine.SliceOf[listedWord](lists)
	first := b.newWorker(0)
	first.gained[b.layout.wordOf[0]] = 1
	first.settle(id.Cells, index.Cohort(index.Key(id.Cells), id.Region.First()))
	done := uint64(0)
	for layer, count := uint32(1), first.count; count.reached > 0; layer++ {
		if layer == Unreachable {
			return fmt.Errorf("the pattern needs more than %d moves, which a table cannot hold", Unreachable-1)
		}
		table.Histogram = append(table.Histogram, count.stored)
		done += count.reached
		if progress != nil {
			progress(done, index.Entries())
		}
		count, err = b.runLayer(ctx, layer, threads)
		if err != nil {
			return err
		}
	}
	// The deepest layers may add nothing to a classic table.
	for table.Histogram[len(table.Histogram)-1] == 0 {
		table.Histogram = table.Histogram[:len(table.Histogram)-1]
	}
	return nil
}

// layerCount counts a layer's entries: in the search, and new to the table.
type layerCount struct{ reached, stored uint64 }

func (b *builder) runLayer(ctx context.Context, layer uint32, threads int) (layerCount, error) {
	const wordsPerTurn, overheadWords = 1 << 16, 64
	nodes := b.nodes[(parityOf(b.index.Grid, b.table.ID.Cells)+layer)%2]
	turn := max(1, wordsPerTurn/(b.words+overheadWords))
	// A set's cohorts stay with one thread, since they share a classic table's bytes.
	cut := func(i int) int {
		for i > 0 && i < len(nodes) && nodes[i].set == nodes[i-1].set {
			i++
		}
		return min(i, len(nodes))
	}
	workers := make([]*layerWorker, min(threads, len(nodes)/turn+1))
	var next atomic.Int64
	work := func(i int) {
		workers[i] = b.newWorker(layer)
		for end := 0; end < len(nodes) && ctx.Err() == nil; {
			end = int(next.Add(int64(turn)))
			for _, n := range nodes[cut(end-turn):cut(end)] {
				workers[i].visit(n)
			}
		}
	}
	var helpers sync.WaitGroup
	for i := 1; i < len(workers); i++ {
		helpers.Go(func() { work(i) })
	}
	work(0)
	helpers.Wait()
	var total layerCount
	for _, w := range workers {
		total.reached += w.count.reached
		total.stored += w.count.stored
	}
	return total, ctx.Err()
}

// layerWorker is one thread's part of a layer.
type layerWorker struct {
	*builder
	layer  uint32
	gained bitmap // all zero between cohorts
	count  layerCount
}

func (b *builder) newWorker(layer uint32) *layerWorker {
	return &layerWorker{builder: b, layer: layer, gained: make(bitmap, b.words)}
}

func (b *builder) bitmap(cohort int) bitmap { return b.seen[cohort*b.words:][:b.words] }

func (b *builder) list(cohort int) []listedWord { return b.lists[cohort*b.listed:][:b.listed] }

// visit gives a cohort what its neighbours gained in the last layer.
func (w *layerWorker) visit(n node) {
	if w.cohorts[n.cohort].unseen == 0 {
		return
	}
	pulled := false
	for _, e := range w.edges[n.first:n.end] {
		neighbour := w.cohorts[e.cohort()]
		if uint32(neighbour.changed) != w.layer {
			continue
		}
		pulled = true
		if neighbour.listed > 0 {
			e.shuffle(w.shuffles).pullFew(w.gained, w.list(e.cohort())[:neighbour.listed])
		} else {
			e.shuffle(w.shuffles).pull(w.gained, w.bitmap(e.cohort()))
		}
	}
	if pulled {
		w.settle(n.set, int(n.cohort))
	}
}

// settle records the entries in w.gained that the cohort had not seen.
func (w *layerWorker) settle(set grid.Set, cohort int) {
	defer clear(w.gained)
	fresh := keepFresh(w.gained, w.bitmap(cohort))
	if fresh == 0 {
		return
	}
	state := &w.cohorts[cohort]
	state.changed = uint16(w.layer + 1)
	state.unseen -= uint32(fresh)
	// Fresh words seldom have more than two fresh bits each, while they are few.
	state.listed = 0
	if fresh <= 2*w.listed {
		state.listed = uint16(w.gained.list(w.list(cohort)))
	}
	w.count.reached += uint64(fresh)
	if w.table.ID.Classic {
		w.count.stored += w.storeValues(w.table.Data[w.table.Entry(w.index.Key(set), 0, 0):])
		return
	}
	w.count.stored += uint64(fresh)
	if w.layer&2 != 0 {
		pack(w.gained, w.bits[cohort*wordBytes*w.words:])
	}
}

// storeValues gives the layer's value to the entries that no other region has reached.
func (w *layerWorker) storeValues(values []byte) (stored uint64) {
	for i, word := range w.gained {
		for ; word != 0; word &= word - 1 {
			if value := &values[int(w.layout.firstRank[i])+bits.TrailingZeros32(word)]; *value == Unreachable {
				*value = byte(w.layer)
				stored++
			}
		}
	}
	return stored
}
