package nodestore

import (
	"encoding/binary"
	"math"

	"taquin/puzzle"
)

// A widened store keeps g and h in full, and the cell that the blank came from, at
// the end of each node's extra bytes.
const widenedBytes = 8 + 8 + 1

// Widen suits an empty store to steps of any cost and length. The queue is then a heap.
func (s *Store) Widen() { s.widened, s.extraSize = true, s.extraSize+widenedBytes }

func (s *Store) inFull(id ID) []byte { return s.extra(id)[s.extraSize-widenedBytes:] }

// G returns the cost of a node's path.
func (s *Store) G(id ID) int {
	if s.widened {
		return int(binary.LittleEndian.Uint64(s.inFull(id)))
	}
	return int(s.Node(id).g)
}

// H returns a node's value.
func (s *Store) H(id ID) int {
	if s.widened {
		return int(binary.LittleEndian.Uint64(s.inFull(id)[8:]))
	}
	return int(s.Node(id).h)
}

// SetH sets a node's value.
func (s *Store) SetH(id ID, h int) {
	s.Node(id).h = uint16(h)
	if s.widened {
		binary.LittleEndian.PutUint64(s.inFull(id)[8:], uint64(h))
	}
}

// Reach records a path to a node, whose last move takes the blank between two cells.
// The node is then [Open], and its value is 0 until one is known.
func (s *Store) Reach(id ID, g int, m puzzle.Move, from, blank uint8) {
	n := s.Node(id)
	n.g, n.h, n.Blank, n.bits = uint32(g), 0, blank, uint8(m)
	if s.widened {
		full := s.inFull(id)
		clear(full[8:16])
		binary.LittleEndian.PutUint64(full, uint64(g))
		full[16] = from
	}
}

// Forget closes a node and drops its path, so that any other path to it is shorter.
func (s *Store) Forget(id ID) {
	s.Reach(id, math.MaxInt, 0, 0, 0)
	s.Node(id).SetState(Closed)
}

// From returns the cell that the blank came from, in a widened store.
func (s *Store) From(id ID) uint8 { return s.inFull(id)[16] }
