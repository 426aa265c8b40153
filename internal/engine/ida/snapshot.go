package ida

import (
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"taquin/puzzle"
)

// ErrMismatch means that saved work does not belong to this search.
var ErrMismatch = errors.New("the saved work does not fit this search")

// Snapshot is the state of a search whose opening is over. It is plain data.
type Snapshot struct {
	// Opening is the search's [Search.Fingerprint].
	Opening  uint64
	Finished []Iteration
	Sweep    *Sweep
}

// Fingerprint identifies the roots and their order, after the opening. Sweeps can
// pass between searches of one board only if their fingerprints agree.
func (s *Search) Fingerprint() uint64 {
	hash := xxhash.New()
	record := slices.Clone(s.job.Tiles)
	for _, r := range s.roots {
		record = s.engine.appendPath(record, r.node.node())
		record = binary.LittleEndian.AppendUint16(record, r.node.node().state)
		hash.Write(record)
		record = record[:0]
	}
	return hash.Sum64()
}

// Snapshot returns the search's state, or false if the opening is not over. The
// snapshot is valid until the search goes on.
func (s *Search) Snapshot() (Snapshot, bool) {
	if !s.settled {
		return Snapshot{}, false
	}
	if s.sweep == nil {
		s.sweep = &Sweep{Bound: s.bound, End: len(s.roots)}
	}
	s.Export(s.sweep)
	return Snapshot{s.Fingerprint(), s.finished, s.sweep}, true
}

// Restore puts a search whose opening is just over in the state of a snapshot.
func (s *Search) Restore(saved Snapshot) error {
	if saved.Opening != s.Fingerprint() || saved.Sweep == nil || saved.Sweep.Bound != s.h0+2*len(saved.Finished) {
		return ErrMismatch
	}
	if err := s.Import(saved.Sweep); err != nil {
		return err
	}
	s.finished, s.sweep, s.bound = saved.Finished, saved.Sweep, saved.Sweep.Bound
	s.earlier, s.current = Count{}, Count{}
	for _, iteration := range s.finished {
		s.earlier.add(iteration.Count)
	}
	return s.checkBound()
}

// Export writes the stacks of a paused sweep into its chunks' Paths.
func (s *Search) Export(sweep *Sweep) {
	for _, c := range sweep.Chunks {
		c.Paths = nil
		for n := range slices.Chunk(c.stack, int(s.engine.nodeSize)) {
			c.Paths = s.engine.appendPath(c.Paths, (*node)(unsafe.Pointer(&n[0])))
		}
	}
}

func (e *Engine) appendPath(to []byte, n *node) []byte {
	return append(append(binary.LittleEndian.AppendUint16(to, n.depth), n.moves), e.packedPath(n)...)
}

// Import checks a decoded sweep, and makes its stacks anew from its chunks' Paths.
func (s *Search) Import(sweep *Sweep) error {
	if !s.settled || sweep.Bound < s.rooted || sweep.Bound > s.engine.maxDepth || (sweep.Bound-s.h0)%2 != 0 ||
		sweep.Next < 0 || sweep.End > len(s.roots) {
		return ErrMismatch
	}
	w := s.engine.takeWorker()
	defer s.engine.workers.Put(w)
	for _, c := range sweep.Chunks {
		if c == nil || c.First < 0 || c.First >= len(s.roots) || len(c.Paths) == 0 {
			return ErrMismatch
		}
		c.stack = nil
		for rest := c.Paths; len(rest) > 0; {
			if len(rest) < 3 {
				return ErrMismatch
			}
			depth := int(binary.LittleEndian.Uint16(rest))
			length := 3 + (depth+3)/4
			if depth > sweep.Bound || length > len(rest) {
				return ErrMismatch
			}
			n := w.replay(s, unpackPath(rest[3:], depth), sweep.Bound)
			if n == nil || rest[2]&^n.moves != 0 {
				return ErrMismatch
			}
			n.moves = rest[2]
			c.stack, rest = append(c.stack, s.engine.bytes(n)...), rest[length:]
		}
	}
	return nil
}

// replay returns the node at the end of a path, or nil if the search would not take that path under a bound.
func (w *worker) replay(s *Search, path puzzle.Path, bound int) *node {
	w.reset()
	at := []ref{w.clone(s.engine.bytes(s.start))}
	for _, m := range path {
		at[0].node().moves &= 1 << m
		if copy(at, w.expand(at, uint8(bound/2), &w.pool)) == 0 {
			return nil
		}
	}
	return at[0].node()
}
