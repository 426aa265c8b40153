package nodestore

import (
	"bytes"
	"cmp"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

func noPoll() error { return nil }

func randomTiles(cells int, rng *rand.Rand) []uint8 {
	tiles := make([]uint8, cells)
	for cell, tile := range rng.Perm(cells) {
		tiles[cell] = uint8(tile)
	}
	return tiles
}

// fill adds up to count nodes, and returns the error that stops it sooner.
func fill(s *Store, count int) error {
	for s.Len() < count {
		if err := s.Reserve(noPoll); err != nil {
			return err
		}
		key := Key{low: uint64(s.Len())}
		_, place := s.Find(key)
		s.Push(s.Add(key, place), 0, 0, true)
	}
	return nil
}

func TestStoreFindsWhatWasAdded(t *testing.T) {
	var pool Pool
	rng := rand.New(rand.NewPCG(1, 2))
	for _, cells := range []int{16, 25, 4, 9, 18, 24} {
		s, known := pool.Get(randomTiles(cells, rng), cells, 0), map[string]ID{}
		for range 20000 {
			if err := s.Reserve(noPoll); err != nil {
				t.Fatal(err)
			}
			tiles := randomTiles(cells, rng)
			id, place := s.Find(s.Pack(tiles))
			if id != known[string(tiles)] {
				t.Fatalf("%v is node %d, want %d", tiles, id, known[string(tiles)])
			}
			if id == None {
				id = s.Add(s.Pack(tiles), place)
				s.Reach(id, 0, 0, 0, 0)
				copy(s.Memo(id), tiles)
				known[string(tiles)] = id
			}
		}
		for text, id := range known {
			var unpacked Tiles
			tiles := []uint8(text)
			s.Unpack(s.Key(id), &unpacked)
			if found, _ := s.Find(s.Pack(tiles)); found != id || !bytes.Equal(unpacked[:cells], tiles) || !bytes.Equal(s.Memo(id), tiles) {
				t.Fatalf("%v: node %d, want %d; tiles %v; memo %v", tiles, found, id, unpacked, s.Memo(id))
			}
			blank, from := bytes.IndexByte(tiles, 0), rng.IntN(cells)
			slid := s.Slide(s.Key(id), tiles[from], uint8(from), uint8(blank))
			if tiles[blank], tiles[from] = tiles[from], 0; slid != s.Pack(tiles) {
				t.Fatalf("sliding from cell %d does not give %v", from, tiles)
			}
		}
		s.Release()
	}
}

func TestQueueOrder(t *testing.T) {
	t.Run("buckets", func(t *testing.T) { checkQueueOrder(t, new(Pool).Get(make([]uint8, 16), 0, 0)) })
	t.Run("heap", func(t *testing.T) {
		s := new(Pool).Get(make([]uint8, 16), 0, 0)
		s.Widen()
		checkQueueOrder(t, s)
		if len(s.heap.pages) < 2 {
			t.Error("the heap stayed within a page")
		}
	})
}

// checkQueueOrder lets the queue grow, and then empties it.
func checkQueueOrder(t *testing.T, s *Store) {
	type entry struct{ priority, rank, turn, id int }
	var waiting []entry
	rng := rand.New(rand.NewPCG(3, 4))
	for turn := 1; turn < 6000; turn++ {
		rare, growing := rng.IntN(4) == 0, turn < 2500
		if rare == growing {
			want := entry{}
			if len(waiting) > 0 {
				want, waiting = waiting[0], waiting[1:]
			}
			if id, priority := s.Pop(); int(id) != want.id || priority != want.priority {
				t.Fatalf("got node %d of priority %d, want %+v", id, priority, want)
			}
			continue
		}
		if err := s.Reserve(noPoll); err != nil {
			t.Fatal(err)
		}
		_, place := s.Find(Key{low: uint64(turn)})
		id := s.Add(Key{low: uint64(turn)}, place)
		e := entry{rng.IntN(4), rng.IntN(4), turn, int(id)}
		if rng.IntN(2) == 0 {
			s.Push(id, e.priority, e.rank, false)
		} else {
			s.Push(id, e.priority, e.rank, true)
			e.turn = -turn
		}
		waiting = append(waiting, e)
		slices.SortFunc(waiting, func(a, b entry) int { return cmp.Or(a.priority-b.priority, b.rank-a.rank, a.turn-b.turn) })
	}
}

func TestANodeTakesAtMost40Bytes(t *testing.T) {
	const count = 3<<17 + 1 // the table has just doubled
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools of earlier tests
	runtime.ReadMemStats(&before)
	s := new(Pool).Get(make([]uint8, 16), 8, 0)
	if err := fill(s, count); err != nil {
		t.Fatal(err)
	}
	used := s.used
	// On some systems the table and the blocks lie outside the heap.
	allocated := int64(len(s.block.Bytes) - len(s.unused))
	for _, block := range s.blocks {
		allocated += int64(len(block.Bytes))
	}
	s.shrink()
	runtime.GC()
	runtime.ReadMemStats(&after)
	kept := int64(after.HeapAlloc - before.HeapAlloc)
	allocated += kept
	if kept > 2<<20 || s.block != nil {
		t.Errorf("a released store keeps %d bytes, and the table %v", kept, s.block != nil)
	}
	if allocated > 40*count || allocated > used*103/100 || allocated < used*97/100 {
		t.Errorf("%d nodes allocated %d bytes, and %d were charged", count, allocated, used)
	}
}

func TestAHeapLeavesNoGarbage(t *testing.T) {
	s := new(Pool).Get(make([]uint8, 16), 0, 0)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 1 << 18 {
		s.PushExact(1, 0, 0, false)
	}
	runtime.ReadMemStats(&after)
	allocated := int64(after.TotalAlloc - before.TotalAlloc)
	if allocated > s.uncharged*11/10 {
		t.Errorf("%d bytes were allocated, and %d counted", allocated, s.uncharged)
	}
}

func TestOwnLimit(t *testing.T) {
	const limit = 3e6
	s := new(Pool).Get(make([]uint8, 16), 8, limit)
	full, is := errors.AsType[*Exhausted](fill(s, limit))
	if !is || full.Shared || s.used > limit || s.Len() < limit/40 {
		t.Errorf("%v, with %d nodes in %d bytes", full, s.Len(), s.used)
	}
}

func TestStoresShareTheFreeMemory(t *testing.T) {
	const free = 24 << 20
	pool := &Pool{freeMemory: func() (int64, error) { return free, nil }}
	exhaust := func(maxBytes int64) *Store {
		s := pool.Get(make([]uint8, 16), 0, maxBytes)
		if full, is := errors.AsType[*Exhausted](fill(s, free)); !is || !full.Shared {
			t.Fatalf("error %v", full)
		}
		return s
	}
	first, second := exhaust(0), exhaust(0)
	alone := first.Len()
	if first.used+second.used > free/2+2*leaseBytes || second.Len() >= alone {
		t.Errorf("the stores took %d and %d bytes", first.used, second.used)
	}
	first.Release()
	second.Release()
	third := exhaust(0)
	if third.Len() != alone {
		t.Errorf("%d nodes fit after the others were released, want %d", third.Len(), alone)
	}
	third.Release()
	if greedy := exhaust(100 * free); greedy.Len() <= alone || greedy.leased > free {
		t.Errorf("a limit beyond the free memory gave %d bytes", greedy.used)
	}
}
