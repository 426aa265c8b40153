package ida

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"taquin/internal/table/lookup"
)

// maxBatch is the most nodes that are expanded together.
const maxBatch = 64

// keepAll is the limit under which no child is dropped.
const keepAll = 0xff

// batch is the scratch space of one thread's expansions.
type batch struct {
	// births are the children to make: the parent's offset, with the move in the low bits.
	births [4*maxBatch + 4]uint32
	count  int

	// These have an element for each birth and view.
	words [4 * maxBatch * lookup.MaxViews]slotWord
	// entries are the addresses of bits in tables, which the engine keeps alive and which never move.
	entries [4 * maxBatch * lookup.MaxViews]uint64
	stored  [4 * maxBatch * lookup.MaxViews]uint8
	//lint:ignore U1000 only the vector kernels use it
	slides [4 * maxBatch * lookup.MaxViews]uint64
}

// kernel is a tuned twin of [batch.expand], which writes the same bytes.
type kernel interface {
	expand(b *batch, parents, out unsafe.Pointer, limit uint8) int
}

// add lists the children of the node at parents.at(i).
func (b *batch) add(e *Engine, parents nodes, i int) {
	n := parents.at(i)
	set := e.permitted[n.state] & e.legal[n.blank] & 15
	// Writing all four and counting fewer saves a branch that cannot be predicted.
	offset, moves, births := uint32(uintptr(i)*parents.size), &e.ordered[set], b.births[b.count:][:4]
	births[0], births[1] = offset|uint32(moves[0]), offset|uint32(moves[1])
	births[2], births[3] = offset|uint32(moves[2]), offset|uint32(moves[3])
	b.count += bits.OnesCount8(set)
}

// expand makes the listed children, writes those whose worst level is at most
// limit to out, and returns their number. out must have room for all of them and
// must not overlap their parents.
func (b *batch) expand(e *Engine, parents nodes, out []byte, limit uint8) int {
	if b.count == 0 {
		return 0
	}
	_ = out[uintptr(b.count)*e.nodeSize-1]
	from, to := unsafe.Pointer(&parents.memory[0]), unsafe.Pointer(&out[0])
	if e.vector != nil {
		return e.vector.expand(b, from, to, limit)
	}
	b.locate(e, from)
	// Nothing here depends on an earlier read, so the processor has dozens in flight.
	for i, entry := range b.entries[:b.count*e.views] {
		address := uintptr(entry >> 3)
		b.stored[i] = **(**uint8)(unsafe.Pointer(&address)) >> (entry & 7)
	}
	return b.finish(e, from, to, limit)
}

// locate finds each child's new slot words, still with the old values, and their entries.
func (b *batch) locate(e *Engine, parents unsafe.Pointer) {
	next, views := &e.heuristic.Grid.Next, e.views
	for i, birth := range b.births[:b.count] {
		n := (*node)(unsafe.Add(parents, birth&^3))
		tiles := (*[32]uint8)(unsafe.Pointer(n))
		move := (4*uint32(n.blank) + birth&3) % uint32(len(slides{}))
		tile := int(tiles[next[n.blank][birth&3]&31])
		probes, words, entries := e.probes[tile*views:][:views], b.words[i*views:][:views], b.entries[i*views:][:views]
		for v := range probes {
			p := &probes[v]
			s := &p.slides[move]
			pass := p.pass[tiles[s.passed[0]&31]&31] + p.pass[tiles[s.passed[1]&31]&31] + p.pass[tiles[s.passed[2]&31]&31] + p.pass[tiles[s.passed[3]&31]&31]
			word := *n.slot(p.offset) ^ slotWord(s.keyChange) + slotWord(pass^s.backwards-s.backwards)<<rankShift
			words[v] = word
			record := unsafe.Add(p.records, *(*uint32)(unsafe.Add(p.low, 4*uintptr(uint16(word))))+*(*uint32)(unsafe.Add(p.high, 4*uintptr(uint32(word)>>16))))
			cohort := uintptr(binary.LittleEndian.Uint32((*[4]byte)(record)[:])) + uintptr(*(*uint8)(unsafe.Add(record, s.region)))
			entries[v] = p.data + uint64(cohort)*p.cohortBits + uint64(word>>rankShift&rankMask)*p.rankBits
		}
	}
}

// finish writes the children. A dropped child is written too, and overwritten by the next.
func (b *batch) finish(e *Engine, parents, out unsafe.Pointer, limit uint8) int {
	next, views, classic := &e.heuristic.Grid.Next, e.views, e.heuristic.Classic
	kept := uintptr(0)
	for i, birth := range b.births[:b.count] {
		parent, child := (*node)(unsafe.Add(parents, birth&^3)), (*node)(unsafe.Add(out, kept*e.nodeSize))
		for at := uintptr(0); at < e.nodeSize; at += cacheLine {
			*(*[cacheLine]byte)(unsafe.Add(unsafe.Pointer(child), at)) = *(*[cacheLine]byte)(unsafe.Add(unsafe.Pointer(parent), at))
		}
		move := birth & 3
		target := next[parent.blank][move]
		tile := parent.tiles[target]
		child.tiles[parent.blank], child.tiles[target], child.blank = tile, 0, target
		child.state, child.depth = e.automaton[parent.state][move], parent.depth+1
		*(*uint8)(unsafe.Add(unsafe.Pointer(child), e.pathOffset+uintptr(parent.depth/4))) |= uint8(move) << (parent.depth % 4 * 2)

		probes, words, stored := e.probes[int(tile)*views:][:views], b.words[i*views:][:views], b.stored[i*views:][:views]
		var total, worst uint
		for v, word := range words {
			old := int(word >> valueShift)
			change := int(stored[v]) - old
			if !classic {
				change = 1 - 2*(((old+1)>>1^int(stored[v]))&1)
			}
			*child.slot(probes[v].offset) = word + slotWord(change)<<valueShift
			level := uint(int(*parent.level(v)) + (change+1)>>1)
			*child.level(v) = uint8(level)
			total, worst = total+level, max(worst, level)
		}
		child.total, child.worst = uint16(total), uint8(worst)
		kept += uintptr(worst-uint(limit)-1) >> (bits.UintSize - 1)
	}
	return int(kept)
}
