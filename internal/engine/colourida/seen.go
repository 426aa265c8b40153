package colourida

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"taquin/internal/machine"
)

// The automaton cannot serve between walls, and does not know that the blank's ways through
// tiles that are alike all end in the same board. So under those rules a search has a
// table of the boards that it has pushed, whole, with their least cost. A board is dropped if it was
// reached more cheaply, or as cheaply in this iteration. A cheapest path to each board survives.
// While there are several lanes the table is only read. Each lane then lists what it has
// pushed in its turn, and the table learns those lists once the round is over.

const (
	leastSeenBits = 10
	// Up to usualSeenBits, which is 32 MB, the table grows once it is half full. A larger one is slower to read,
	// so it must first have been overwritten so many times. Without it a hard search takes several times the nodes.
	usualSeenBits = 20
	overwritten   = 8
	mostSeenBits  = 24
	iterationBits = 16
	recentBits    = 15
)

// seenBoard is a board without its 25th cell, which the others imply.
type seenBoard struct {
	tiles [3]uint64
	mark  uint64 // the cost, and then the iteration
}

func (s *seenBoard) slot(bits int) uint64 {
	mixed := s.tiles[0]*0x9e3779b97f4a7c15 ^ s.tiles[1]*0xc2b2ae3d27d4eb4f>>7 ^ s.tiles[1]<<29 ^ s.tiles[2]*0x165667b19e3779f9>>3 ^ s.tiles[2]<<17
	return (mixed ^ mixed>>32) * 0xd6e8feb86659fd93 >> (64 - bits)
}

// seen forgets a board when another needs its slot.
type seen struct {
	slots         []seenBoard
	bits, written int
	iteration     uint16
}

// advance begins an iteration. What was seen below another root does not count.
func (t *seen) advance(newRoot bool) {
	t.iteration++
	if newRoot || t.iteration == 0 {
		*t = seen{}
	}
}

// grow lets the table keep up with the work, within some memory. For 0, a table past the usual size may take a quarter of what is free.
func (t *seen) grow(memory int64) {
	if t.slots != nil && t.written <= len(t.slots)/2 {
		return
	}
	if t.bits >= usualSeenBits {
		if t.written <= overwritten*len(t.slots) || t.bits == mostSeenBits {
			return
		}
		if memory == 0 {
			free, _ := machine.FreeMemory() // none, if it cannot be read
			memory = max(free/4, 1)
		}
		t.written = 0
	}
	if memory > 0 && 4*int64(len(t.slots))*int64(unsafe.Sizeof(seenBoard{})) > memory {
		return
	}
	t.bits = max(leastSeenBits, t.bits+2)
	larger := make([]seenBoard, 1<<t.bits)
	for _, s := range t.slots {
		larger[s.slot(t.bits)] = s
	}
	t.slots = larger
}

// covers reports whether s makes a search below other needless.
func (s *seenBoard) covers(other *seenBoard) bool {
	return s.tiles == other.tiles && s.mark <= other.mark
}

// add records a board, and reports whether it is news.
func (t *seen) add(s *seenBoard) bool {
	known := &t.slots[s.slot(t.bits)]
	if known.covers(s) {
		return false
	}
	if known.tiles != s.tiles {
		t.written++
	}
	*known = *s
	return true
}

func (t *seen) prefetch(pushed []seenBoard, addresses []uint64) {
	for i := range pushed {
		addresses[i] = 8 * uint64(uintptr(unsafe.Pointer(&t.slots[pushed[i].slot(t.bits)])))
	}
	machine.PrefetchBits(addresses[:len(pushed)])
}

func (t *seen) learn(pushed []seenBoard) {
	var addresses [2 * batchSize]uint64
	for batch := range slices.Chunk(pushed, len(addresses)) {
		t.prefetch(batch, addresses[:])
		for i := range batch {
			t.add(&batch[i])
		}
	}
}

// recentBoards is a worker's part in remembering.
type recentBoards struct {
	batch [maxChildren]seenBoard
	// recent finds the boards pushed in the turn, by their places from 1.
	recent [1 << recentBits]uint16
}

// note is [seen.add] for one lane of several.
func (w *worker) note(s *seenBoard) bool {
	place := &w.recent[s.slot(recentBits)]
	if w.seen.slots[s.slot(w.seen.bits)].covers(s) || *place > 0 && w.pushed[*place-1].covers(s) {
		return false
	}
	w.pushed = append(w.pushed, *s)
	*place = uint16(len(w.pushed))
	return true
}

// dropSeen takes the boards that need no search off the stack, from base up.
func (w *worker) dropSeen(base int) {
	t, fresh, alone := &w.seen, w.nodes[base:], len(w.lanes) == 1
	if alone {
		t.grow(w.Limits.MaxMemory)
	}
	for i := range fresh {
		n, s := &fresh[i], &w.batch[i]
		s.tiles[0] = binary.LittleEndian.Uint64(n.tiles[:])
		s.tiles[1] = binary.LittleEndian.Uint64(n.tiles[8:])
		s.tiles[2] = binary.LittleEndian.Uint64(n.tiles[16:])
		s.mark = uint64(n.g)<<iterationBits | uint64(^t.iteration)
	}
	t.prefetch(w.batch[:len(fresh)], w.stored[:])
	kept := base
	for i := range fresh {
		if alone && !t.add(&w.batch[i]) || !alone && !w.note(&w.batch[i]) {
			continue
		}
		if kept != base+i {
			w.nodes[kept] = fresh[i]
			copy(w.states[kept*w.stride:][:w.stride], w.states[(base+i)*w.stride:])
		}
		kept++
	}
	w.nodes, w.states = w.nodes[:kept], w.states[:kept*w.stride]
}
