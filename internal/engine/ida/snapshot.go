package ida

import (
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"github.com/cespare/xxhash/v2"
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
	record := slices.Concat(s.job.Tiles, s.engine.signature)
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
	s.beginSweep()
	s.Export(s.sweep)
	return Snapshot{s.Fingerprint(), s.finished, s.sweep}, true
}

// Restore puts a search whose opening is just over in the state of a snapshot.
func (s *Search) Restore(saved Snapshot) error {
	bound := s.h0 + 2*len(saved.Finished)
	if saved.Opening != s.Fingerprint() || saved.Sweep == nil || saved.Sweep.Bound != bound && saved.Sweep.Bound != bound+2 {
		return ErrMismatch
	}
	if err := s.Import(saved.Sweep); err != nil {
		return err
	}
	s.finished, s.sweep, s.bound = saved.Finished, saved.Sweep, bound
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
	to = append(append(binary.LittleEndian.AppendUint16(to, n.depth), n.moves), e.packedPath(n)...)
	if e.isPaired() {
		to = binary.LittleEndian.AppendUint16(to, n.root)
	}
	return to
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
			var n *node
			n, rest = w.restore(s, c, rest, sweep.Bound)
			if n == nil {
				return ErrMismatch
			}
			c.stack = append(c.stack, s.engine.bytes(n)...)
		}
	}
	return nil
}

// restore undoes [Engine.appendPath] for the first of a chunk's records. It returns nil if the search would make no such node.
func (w *worker) restore(s *Search, c *Chunk, records []byte, bound int) (n *node, rest []byte) {
	if len(records) < 3 {
		return nil, nil
	}
	e, depth, moves := s.engine, int(binary.LittleEndian.Uint16(records)), records[2]
	if depth > bound || len(records) < 3+(depth+3)/4 {
		return nil, nil
	}
	path, rest := unpackPath(records[3:], depth), records[3+(depth+3)/4:]
	w.reset()
	at := w.clone(nil)
	if e.isPaired() {
		// Where a path passes the middle depends on the bound, and a root was made under an earlier one.
		if len(rest) < 2 {
			return nil, nil
		}
		root := int(binary.LittleEndian.Uint16(rest) & rootMask)
		rest = rest[2:]
		if c.First+root >= len(s.roots) {
			return nil, nil
		}
		at = w.clone(e.bytes(s.roots[c.First+root].node.node()))
		at.node().setRoot(root)
	} else if h, err := e.makeStart(s.boards[e.sides[0]], e.sides[0], at.node()); err != nil || h > bound {
		return nil, nil
	}
	made := e.path(at.node())
	if len(made) > depth || !slices.Equal(made, path[:len(made)]) {
		return nil, nil
	}
	for _, m := range path[len(made):] {
		at.node().moves &= 1 << m
		children := w.expand([]ref{at}, bound, &w.pool)
		if len(children) == 0 {
			return nil, nil
		}
		at = children[0]
	}
	n = at.node()
	if moves&^n.moves != 0 {
		return nil, nil
	}
	n.moves = moves
	return n, rest
}
