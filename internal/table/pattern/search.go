package pattern

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"taquin/internal/machine"
	"taquin/internal/table"
)

// search goes breadth first from the goal, over one bitmap of the entries seen.
//
// In each layer a cohort pulls the bitmaps of its neighbours, and what it had not
// seen before is the layer's share. A move changes the chessboard colour of one
// tile's cell, so the cohorts that change in a layer are never neighbours. That is
// why no frontier is kept apart, and why threads need no locks.
//
// Reading those bitmaps from memory is most of the work. In its first and last layers a
// cohort gains only a few words, so it lists them, and its neighbours read the list.
type search struct {
	graph
	layout   wordLayout
	shuffles *shuffles
	words    int // in a cohort
	cohorts  []cohortState
	// goal is the cohort whose first entry is the goal, and parity says among which nodes it is.
	goal   node
	parity uint32
	// entries is how many there are to reach, at most.
	entries uint64

	// seen has the bitmaps. If it is nil, the search takes memory for them.
	seen []uint32
	// record, if set, takes the entries that a cohort has gained, and returns how many of them the histogram leaves out.
	record func(n node, layer uint32, gained bitmap) (known int)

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

// newSearch prepares to go over the orders of some tiles in each cohort of a graph.
func newSearch(moves graph, cohorts, tiles, width int) *search {
	s := &search{graph: moves, layout: newWordLayout(tiles), words: wordsOf(tiles)}
	s.shuffles, s.listed = newShuffles(tiles, width, s.layout), s.words/wordsPerListed
	s.cohorts = slices.Repeat([]cohortState{{unseen: uint32(factorial(tiles))}}, cohorts)
	return s
}

func (s *search) seenBytes() int { return 4 * s.words * len(s.cohorts) }

// run returns the number of entries in each layer.
func (s *search) run(ctx context.Context, threads int, progress table.Progress) (histogram []uint64, err error) {
	if s.seen == nil {
		seen, err := machine.Allocate(s.seenBytes())
		if err != nil {
			return nil, err
		}
		defer seen.Free()
		s.seen = machine.SliceOf[uint32](seen)
	}
	lists, err := machine.Allocate(8 * s.listed * len(s.cohorts))
	if err != nil {
		return nil, err
	}
	defer lists.Free()
	s.lists = machine.SliceOf[listedWord](lists)
	first := s.newWorker(0)
	first.gained[s.layout.wordOf[0]] = 1
	first.settle(s.goal)
	done := uint64(0)
	for layer, count := uint32(1), first.count; count.reached > 0 && ctx.Err() == nil; layer++ {
		if layer == Unreachable {
			return nil, fmt.Errorf("the pattern needs more than %d moves, which a table cannot hold", Unreachable-1)
		}
		histogram, done = append(histogram, count.reached-count.known), done+count.reached
		progress.Report(done, s.entries)
		count = s.runLayer(ctx, layer, threads)
	}
	// The deepest layers may add nothing to a classic table.
	for len(histogram) > 0 && histogram[len(histogram)-1] == 0 {
		histogram = histogram[:len(histogram)-1]
	}
	return histogram, ctx.Err()
}

// layerCount counts a layer's entries, and those of them that the histogram leaves out.
type layerCount struct{ reached, known uint64 }

func (s *search) runLayer(ctx context.Context, layer uint32, threads int) (total layerCount) {
	const wordsPerTurn, overheadWords = 1 << 16, 64
	nodes := s.nodes[(s.parity+layer)%2]
	turn := max(1, wordsPerTurn/(s.words+overheadWords))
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
		workers[i] = s.newWorker(layer)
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
	for _, w := range workers {
		total.reached += w.count.reached
		total.known += w.count.known
	}
	return total
}

// layerWorker is one thread's part of a layer.
type layerWorker struct {
	*search
	layer  uint32
	gained bitmap // all zero between cohorts
	count  layerCount
}

func (s *search) newWorker(layer uint32) *layerWorker {
	return &layerWorker{search: s, layer: layer, gained: make(bitmap, s.words)}
}

func (s *search) bitmap(cohort int) bitmap { return s.seen[cohort*s.words:][:s.words] }

func (s *search) list(cohort int) []listedWord { return s.lists[cohort*s.listed:][:s.listed] }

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
		w.settle(n)
	}
}

// settle records the entries in w.gained that the cohort had not seen.
func (w *layerWorker) settle(n node) {
	defer clear(w.gained)
	fresh := keepFresh(w.gained, w.bitmap(int(n.cohort)))
	if fresh == 0 {
		return
	}
	state := &w.cohorts[n.cohort]
	state.changed = uint16(w.layer + 1)
	state.unseen -= uint32(fresh)
	// Fresh words seldom have more than two fresh bits each, while they are few.
	state.listed = 0
	if fresh <= 2*w.listed {
		state.listed = uint16(w.gained.list(w.list(int(n.cohort))))
	}
	w.count.reached += uint64(fresh)
	if w.record != nil {
		w.count.known += uint64(w.record(n, w.layer, w.gained))
	}
}
