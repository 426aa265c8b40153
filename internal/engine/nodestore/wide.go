package nodestore

import (
	"encoding/binary"
	"math"
)

// A widened store keeps g and h in full, and the cell that the blank came from, at
// the end of each node's extra bytes.
const widenedBytes = 8 + 8 + 1

// Widen suits an empty store to steps of any cost and length. Node.G and Node.H
// may then be cut short, and the queue is a heap.
func (s *Store) Widen() { s.widened, s.extraSize = true, s.extraSize+widenedBytes }

func (s *Store) inFull(id ID) []byte { return s.extra(id)[s.extraSize-widenedBytes:] }

// G returns the cost of a node's path.
func (s *Store) G(id ID) int {
	if s.widened {
		return int(binary.LittleEndian.Uint64(s.inFull(id)))
	}
	return int(s.Node(id).G)
}

// H returns a node's value.
func (s *Store) H(id ID) int {
	if s.widened {
		return int(binary.LittleEndian.Uint64(s.inFull(id)[8:]))
	}
	return int(s.Node(id).H)
}

// SetH sets a node's value.
func (s *Store) SetH(id ID, h int) {
	s.Node(id).H = uint16(h)
	if s.widened {
		binary.LittleEndian.PutUint64(s.inFull(id)[8:], uint64(h))
	}
}

// Widened reports whether [Store.Widen] was called.
func (s *Store) Widened() bool { return s.widened }

// ReachFrom completes [Node.Reach] in a widened store.
func (s *Store) ReachFrom(id ID, g int, from uint8) {
	full := s.inFull(id)
	binary.LittleEndian.PutUint64(full, uint64(g))
	s.Node(id).G, full[16] = uint32(min(g, math.MaxUint32)), from
}

// Forget closes a node and drops its path, so that any other path to it is shorter.
func (s *Store) Forget(id ID) {
	s.Node(id).SetState(Closed)
	s.Node(id).G = math.MaxUint32
	if s.widened {
		s.ReachFrom(id, math.MaxInt, 0)
	}
}

// From returns the cell that the blank came from, in a widened store.
func (s *Store) From(id ID) uint8 { return s.inFull(id)[16] }
