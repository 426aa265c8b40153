package colour

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"taquin/internal/machine"
	"taquin/internal/table"
)

// A relative table is built breadth first with no queue, by sweeping over it once for each
// depth. Early sweeps expand the entries of the last depth, and with them those that are
// a multiple of 3 less deep, which look the same. Late ones ask of each entry that is
// not reached whether a neighbour is of the last depth.

const (
	entriesPerWord = 16
	lowBits        = 0x55555555
	// spanEntries is about how many entries a thread takes at a time.
	spanEntries = 1 << 18
)

// sweep is one thread's part in finding one depth.
type sweep struct {
	*Table
	entries    []uint32
	last, next uint32 // what is stored for the two depths
	backward   bool

	// own has the ranks of the boards that wait, and ends says where the neighbours of each end.
	own, neighbours []uint64
	ends            []int
}

func (t *Table) fillBySweeps(ctx context.Context, threads int, progress table.Progress) error {
	entries := machine.SliceOf[uint32](t.Block)
	t.goals(func(word uint64) {
		rank := t.Rank(word)
		entries[rank/entriesPerWord] |= 1 << (rank % entriesPerWord * 2)
	})
	var spans []block
	for _, b := range t.blocks {
		for rows := spanEntries/len(b.right) + 1; len(b.left) > 0; {
			span := block{b.offset, b.left[:min(rows, len(b.left))], b.right}
			spans = append(spans, span)
			b.left = b.left[len(span.left):]
			b.offset += uint64(len(span.left) * len(b.right))
		}
	}
	var done uint64
	var byResidue [3]uint64
	for depth := uint32(0); ctx.Err() == nil; depth++ {
		var reached uint64
		for _, word := range entries {
			reached += uint64(bits.OnesCount32((word | word>>1) & lowBits))
		}
		if reached == done {
			return nil
		}
		t.Histogram = append(t.Histogram, reached-done)
		byResidue[depth%3] += reached - done
		done = reached
		progress.Report(done, t.Entries)

		var taken atomic.Int64
		var sweepers sync.WaitGroup
		for range min(threads, int(t.ID.Entries()/spanEntries)+1) {
			s := &sweep{Table: t, entries: entries, last: depth%3 + 1, next: (depth+1)%3 + 1, backward: t.ID.Entries()-done < byResidue[depth%3]}
			sweepers.Go(func() {
				for i := taken.Add(1) - 1; i < int64(len(spans)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
					s.scan(spans[i])
				}
				s.flush()
			})
		}
		sweepers.Wait()
	}
	return ctx.Err()
}

func (s *sweep) scan(span block) {
	sought := s.last * lowBits
	if s.backward {
		sought = 0
	}
	width := uint64(len(span.right))
	row, rowStart, end := 0, span.offset, span.offset+uint64(len(span.left))*width
	for i := span.offset / entriesPerWord; i*entriesPerWord < end; i++ {
		differs := atomic.LoadUint32(&s.entries[i]) ^ sought
		for matches := ^(differs | differs>>1) & lowBits; matches != 0; matches &= matches - 1 {
			rank := i*entriesPerWord + uint64(bits.TrailingZeros32(matches)/2)
			if rank < span.offset || rank >= end {
				continue
			}
			for rank >= rowStart+width {
				row, rowStart = row+1, rowStart+width
			}
			s.neighbours = s.appendNeighbours(s.neighbours, uint64(span.left[row])|uint64(span.right[rank-rowStart])<<(2*fieldBits))
			s.own, s.ends = append(s.own, rank), append(s.ends, len(s.neighbours))
			if len(s.own) == batchSize {
				s.flush()
			}
		}
	}
}

// flush settles the boards that wait. It does without branches where they could not be predicted.
func (s *sweep) flush() {
	ranks, entries := s.neighbours, s.entries
	for i, word := range ranks {
		ranks[i] = s.Rank(word)
	}
	stored := func(rank uint64) uint32 {
		return atomic.LoadUint32(&entries[rank/entriesPerWord]) >> (rank % entriesPerWord * 2) & 3
	}
	found := 0
	if s.backward {
		for i, rank := range ranks {
			ranks[i] = 1 << stored(rank)
		}
		start := 0
		for i, end := range s.ends {
			var seen uint64
			for _, bit := range ranks[start:end] {
				seen |= bit
			}
			s.own[found], found, start = s.own[i], found+int(seen>>s.last&1), end
		}
		ranks = s.own
	} else {
		var values [batchSize * 12]uint8
		for i, rank := range ranks {
			values[i] = uint8(stored(rank))
		}
		for i, rank := range ranks {
			ranks[found], found = rank, found+int((uint32(values[i])-1)>>31)
		}
	}
	for _, rank := range ranks[:found] {
		atomic.OrUint32(&entries[rank/entriesPerWord], s.next<<(rank%entriesPerWord*2))
	}
	s.own, s.neighbours, s.ends = s.own[:0], s.neighbours[:0], s.ends[:0]
}
