package colourida

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/engine"
	"taquin/internal/grid/rules"
)

// snapshot is a search between two rounds, as plain data. The boards that it remembers are
// left out: without them it does more work, and misses nothing.
type snapshot struct {
	// Tree is the search's fingerprint.
	Tree     uint64
	Finished []engine.Iteration
	// Running has the counts so far. Bound is what a solution may still cost.
	Running         engine.Iteration
	Bound, LeastCut int
	Growth          engine.Growth
	// Best has the cheapest solution so far, if any, and each of Lanes a stack, as appendNode writes them.
	Best  []byte `json:",omitempty"`
	Lanes [][]byte
}

// fingerprint covers what gives a node's state and opening their meaning.
func (s *search) fingerprint() uint64 {
	hash := xxhash.New()
	_ = binary.Write(hash, binary.LittleEndian, s.automaton.Next) // a hash takes anything
	for cell := range s.Grid.Cells() {
		for _, step := range s.Steps(cell) {
			hash.Write([]byte{byte(step.Move), step.Target})
		}
	}
	return hash.Sum64()
}

// nodeTail is the bytes of a node after its tiles.
const nodeTail = 1 + 2 + 8 + 8

func (s *search) appendNode(to []byte, n *node) []byte {
	to = append(append(to, n.tiles[:s.Grid.Cells()]...), n.depth)
	to = binary.LittleEndian.AppendUint16(to, n.state)
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(to, uint64(n.g)), n.opening)
}

// readNodes undoes appendNode, and reports whether the nodes can be this search's.
func (s *search) readNodes(text []byte) (nodes []node, ok bool) {
	cells := s.Grid.Cells()
	tiles := slices.Sorted(slices.Values(s.start.tiles[:cells]))
	for record := range slices.Chunk(text, cells+nodeTail) {
		if len(record) < cells+nodeTail || !bytes.Equal(slices.Sorted(slices.Values(record[:cells])), tiles) {
			return nil, false
		}
		tail := record[cells:]
		n := node{blank: uint8(bytes.IndexByte(record, 0)), depth: tail[0], state: binary.LittleEndian.Uint16(tail[1:])}
		n.g, n.opening = int(binary.LittleEndian.Uint64(tail[3:])), binary.LittleEndian.Uint64(tail[11:])
		copy(n.tiles[:], record[:cells])
		if int(n.state) >= len(s.automaton.Next) {
			return nil, false
		}
		nodes = append(nodes, n)
	}
	return nodes, true
}

func (s *search) snapshot() any {
	if len(s.lanes) == 0 {
		return nil
	}
	saved := snapshot{Tree: s.fingerprint(), Finished: s.result.Iterations, Running: s.result.Running(s.began), Bound: s.sum.bound, LeastCut: s.sum.leastCut, Growth: s.growth}
	if s.sum.best != nil {
		saved.Best = s.appendNode(nil, s.sum.best)
	}
	for _, l := range s.lanes {
		var stack []byte
		for i := range l.nodes {
			stack = s.appendNode(stack, &l.nodes[i])
		}
		saved.Lanes = append(saved.Lanes, stack)
	}
	return saved
}

// resume goes on from the task's snapshot, unless its iteration is of no use within a limit on the cost.
func (s *search) resume(limit int) {
	s.Repeated = 0
	var saved snapshot
	if s.Saved == nil || json.Unmarshal(s.Saved, &saved) != nil || saved.Running.Bound < s.result.LowerBound || saved.Running.Bound > limit {
		return
	}
	best, fits := s.readNodes(saved.Best)
	for _, stack := range saved.Lanes {
		nodes, ok := s.readNodes(stack)
		l := newLane()
		for _, n := range nodes {
			s.pushAfresh(l, n)
		}
		s.lanes, fits = append(s.lanes, l), fits && ok
	}
	if !fits || saved.Tree != s.fingerprint() || len(s.lanes) == 0 || len(s.lanes) > maxLanes {
		s.dropLanes(everyLane)
		s.Notify(fmt.Sprintf("the saved search was ordered in another way, so that of bound %s begins again", rules.Rounded(s.result.LowerBound, s.Game.Scale)))
		return
	}
	if len(best) > 0 {
		s.sum.best = &best[0]
	}
	s.began = saved.Running.Bound
	s.sum.bound = saved.Bound
	s.sum.leastCut = saved.LeastCut
	s.growth = saved.Growth
	r := s.result
	r.Iterations = saved.Finished
	r.Generated = saved.Running.Generated
	r.Expanded = saved.Running.Expanded
	for _, done := range r.Iterations {
		r.Generated, r.Expanded = r.Generated+done.Generated, r.Expanded+done.Expanded
	}
	s.Repeated = r.Generated
}
