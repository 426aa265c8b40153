package colour

import (
	"context"
	"encoding/binary"
	"maps"
	"runtime"
	"slices"

	"taquin/internal/table"
)

// Build computes a table.
func Build(ctx context.Context, id ID, threads int, progress table.Progress) (*Table, error) {
	t, err := NewTable(id)
	if err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(t)
	if id.IsRelative() {
		err = t.fillBySweeps(ctx, threads, progress)
	} else {
		err = t.fillByCost(ctx, progress)
	}
	if err != nil {
		t.Free()
		return nil, err
	}
	return t, nil
}

// batchSize is how many boards have their neighbours read at once, so that the cache misses overlap.
const batchSize = 128

// costQueue is Dijkstra's queue: the boards that wait at each value, in pages that are reused.
type costQueue struct {
	buckets map[uint64]*bucket
	values  []uint64 // descending
	spare   [][]uint64
}

type bucket struct {
	full [][]uint64
	last []uint64
}

func (q *costQueue) at(value uint64) *bucket {
	b := q.buckets[value]
	if b == nil {
		b = new(bucket)
		place, _ := slices.BinarySearchFunc(q.values, value, func(a, b uint64) int { return int(b - a) })
		q.buckets[value], q.values = b, slices.Insert(q.values, place, value)
	}
	return b
}

func (q *costQueue) push(b *bucket, word uint64) {
	if len(b.last) == batchSize {
		b.full, b.last = append(b.full, b.last), nil
		n := len(q.spare) - 1
		if n >= 0 {
			b.last, q.spare = q.spare[n], q.spare[:n]
		}
	}
	b.last = append(b.last, word)
}

// take returns up to batchSize boards of a bucket. The caller gives the page to spare afterwards.
func (b *bucket) take() (page []uint64) {
	n := len(b.full) - 1
	if n >= 0 {
		page, b.full = b.full[n], b.full[:n]
	} else {
		page, b.last = b.last, nil
	}
	return page
}

// fillByCost is Dijkstra's algorithm from the goals. Moves can be undone at the same
// cost, so that gives the cost to them.
func (t *Table) fillByCost(ctx context.Context, progress table.Progress) error {
	q := &costQueue{buckets: map[uint64]*bucket{}}
	write := func(rank, stored uint64) {
		at := t.At(rank * t.Bits)[:]
		binary.LittleEndian.PutUint64(at, binary.LittleEndian.Uint64(at)&^t.Mask|stored)
	}
	t.goals(func(word uint64) {
		write(t.Rank(word), 1)
		q.push(q.at(1), word)
	})
	type edge struct {
		word, rank, stored uint64
		colour             uint8
	}
	var edges [4 * batchSize]edge
	var own [batchSize]uint64
	var done, reported uint64
	counts := map[uint64]uint64{}
	for len(q.values) > 0 {
		value := q.values[len(q.values)-1]
		current, before := q.buckets[value], done
		var reached [MaxColours]*bucket
		for page := current.take(); len(page) > 0; page = current.take() {
			for i, word := range page {
				own[i] = t.Rank(word)
			}
			for i := range page {
				own[i] = t.read(own[i])
			}
			n := 0
			for i, word := range page {
				if own[i] != value {
					continue // a cheaper path has come since
				}
				done++
				var board painted
				for _, s := range t.steps[t.unpack(word, &board)] {
					e := &edges[n]
					e.colour = board[s.target&31]
					e.word = word + uint64(e.colour)*s.delta
					e.rank, n = t.Rank(e.word), n+1
				}
			}
			q.spare = append(q.spare, page[:0])
			for i := range edges[:n] {
				edges[i].stored = t.read(edges[i].rank)
			}
			for i := range edges[:n] {
				e := &edges[i]
				// Taking 1 makes an entry that is not reached the greatest.
				next := min(value+uint64(t.ID.Costs[e.colour]), t.Mask)
				if e.stored-1 >= next && t.read(e.rank)-1 >= next {
					write(e.rank, next)
					if reached[e.colour] == nil {
						reached[e.colour] = q.at(next)
					}
					q.push(reached[e.colour], e.word)
				}
			}
			if done-reported > 1<<18 {
				reported = done
				if ctx.Err() != nil {
					return ctx.Err()
				}
				progress.Report(done, t.Entries)
			}
		}
		delete(q.buckets, value)
		q.values, counts[value-1] = q.values[:len(q.values)-1], done-before
	}
	if slices.Max(t.ID.Costs[:]) <= maxHistogramCost {
		maps.DeleteFunc(counts, func(_, count uint64) bool { return count == 0 })
		t.Histogram = make([]uint64, slices.Max(slices.Collect(maps.Keys(counts)))+1)
		for value, count := range counts {
			t.Histogram[value] = count
		}
	}
	return nil
}
