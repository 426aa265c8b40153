package colourida

import (
	"encoding/binary"
	"sync/atomic"
	"unsafe"

	"taquin/internal/machine"
)

// The automaton cannot serve between walls, and does not know that the blank's ways through
// tiles that are alike all end in the same board. So under those rules each worker has a
// table of the boards that it has pushed, whole, with their least cost. A board is dropped if it was
// reached more cheaply, or as cheaply in this iteration. A cheapest path to each board survives.

const (
	leastSeenBits = 10
	mostSeenBits  = 21 // 64 MB
	iterationBits = 16
)

// era tells which entries of the workers' tables count.
type era struct {
	root      uint64 // differs for each root of each search
	iteration uint16
}

var roots atomic.Uint64

func (e *era) advance(newRoot bool) {
	e.iteration++
	if newRoot || e.iteration <= 1 {
		e.root = roots.Add(1)
	}
}

// sighting is a board without its 25th cell, which the others imply.
type sighting struct {
	tiles [3]uint64
	mark  uint64 // the cost, and then the iteration
}

func (s *sighting) slot(bits int) uint64 {
	mixed := s.tiles[0]*0x9e3779b97f4a7c15 ^ s.tiles[1]*0xc2b2ae3d27d4eb4f>>7 ^ s.tiles[1]<<29 ^ s.tiles[2]*0x165667b19e3779f9>>3 ^ s.tiles[2]<<17
	return (mixed ^ mixed>>32) * 0xd6e8feb86659fd93 >> (64 - bits)
}

// seen forgets a board when another needs its slot.
type seen struct {
	root          uint64
	slots         []sighting
	bits, written int

	batch     [maxChildren]sighting
	addresses [maxChildren]uint64
}

// prepare empties the table for a new root, and lets it grow with the work.
func (t *seen) prepare(root uint64) {
	if t.root != root {
		t.root, t.bits, t.written, t.slots = root, leastSeenBits, 0, make([]sighting, 1<<leastSeenBits)
	}
	if t.written > len(t.slots)/2 && t.bits < mostSeenBits {
		t.bits = min(t.bits+2, mostSeenBits)
		larger := make([]sighting, 1<<t.bits)
		for _, s := range t.slots {
			larger[s.slot(t.bits)] = s
		}
		t.slots = larger
	}
}

// dropSeen takes the boards that need no search off the stack, from base up.
func (w *worker) dropSeen(base int) {
	t, fresh := &w.seen, w.nodes[base:]
	t.prepare(w.era.root)
	for i := range fresh {
		n, s := &fresh[i], &t.batch[i]
		s.tiles[0], s.tiles[1], s.tiles[2] = binary.LittleEndian.Uint64(n.tiles[:]), binary.LittleEndian.Uint64(n.tiles[8:]), binary.LittleEndian.Uint64(n.tiles[16:])
		s.mark = uint64(n.g)<<iterationBits | uint64(^w.era.iteration)
		t.addresses[i] = 8 * uint64(uintptr(unsafe.Pointer(&t.slots[s.slot(t.bits)])))
	}
	machine.PrefetchBits(t.addresses[:len(fresh)])
	kept := base
	for i := range fresh {
		s := &t.batch[i]
		known := &t.slots[s.slot(t.bits)]
		if known.tiles != s.tiles {
			t.written++
		} else if known.mark <= s.mark {
			continue
		}
		*known = *s
		if kept != base+i {
			w.nodes[kept] = fresh[i]
			copy(w.states[kept*w.stride:][:w.stride], w.states[(base+i)*w.stride:])
		}
		kept++
	}
	w.nodes, w.states = w.nodes[:kept], w.states[:kept*w.stride]
}
