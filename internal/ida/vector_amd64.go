//go:build !purego

package ida

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/pattern"
)

// The AVX-512 kernel is the twin of expand.go, and writes the same bytes. It gives
// each view one 64-bit lane, so all of a child's slot words change at once.

const (
	lanes = 8
	// vectorTiles keeps a rank within 16 bits.
	vectorTiles = 8
	vectorSlots = 64
)

// vectorPlan is an engine's data, laid out for the kernel.
type vectorPlan struct {
	// weights turns a pass code into a change of rank. The kernel leaves a stray fifth bit, so it repeats.
	weights [32]int16
	tiles   [grid.MaxCells]tilePlan
	// next is the blank's new cell, indexed as slides are.
	next [len(slides{})]uint8
	// slides has a laneSlide for each tile, then each index of slides, then each lane.
	slides    *laneSlide
	automaton *[4]uint16

	views, viewMask, movesPerTile     uintptr
	pathOffset, slotsOffset, nodeSize uintptr
}

// laneSlide is a slide in one word: the key's change in bits 0 to 31, then four
// passed cells of 5 bits each, the backwards flag in bit 52, and the region in the top byte.
type laneSlide uint64

// tilePlan is what the kernel needs once it knows which tile moves.
type tilePlan struct {
	// passLow and passHigh hold a 4-bit pass code for the tiles below 16 and for the others.
	passLow, passHigh [lanes]uint64
	probes            [lanes]*probe
	// place is where each view's slot lies in its cache line of the node.
	place [lanes]uint64
	lines [vectorSlots / lanes]linePlan
}

// linePlan connects one cache line of slot words with the lanes.
type linePlan struct {
	laneOf [lanes]uint8
	// views has a bit for each view whose slot is in this line, and slots one for each such slot.
	views, slots uint8
	_            [6]uint8
}

func hasVectorKernel() bool {
	x := &cpu.X86
	return x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VBMI && x.HasBMI2 && x.HasPOPCNT
}

// newVectorPlan returns nil if the processor or the heuristic does not suit the kernel.
func newVectorPlan(e *Engine) *vectorPlan {
	h := e.heuristic
	if !hasVectorKernel() || h.Classic || e.views > lanes || len(h.Slots) > vectorSlots {
		return nil
	}
	for i := range h.Slots {
		if len(h.Slots[i].Tiles) > vectorTiles {
			return nil
		}
	}
	cells := h.Grid.Cells()
	v := &vectorPlan{
		automaton: &e.automaton[0], views: uintptr(e.views), viewMask: 1<<e.views - 1, movesPerTile: uintptr(4 * cells),
		pathOffset: e.pathOffset, slotsOffset: e.slotsOffset, nodeSize: e.nodeSize,
	}
	codeOf := map[int32]uint64{0: 0}
	for tile := 1; tile < vectorTiles; tile++ {
		for code, change := range map[int]int{tile: pattern.Pass(0, tile), tile + 8: pattern.Pass(tile, 0)} {
			v.weights[code], v.weights[code+16], codeOf[int32(change)] = int16(change), int16(change), uint64(code)
		}
	}
	for cell := range cells {
		copy(v.next[4*cell:], h.Grid.Next[cell][:])
	}
	count := cells * 4 * cells * lanes
	v.slides = (*laneSlide)(unsafe.Pointer(&machine.Aligned(8 * count)[0]))
	laneSlides := unsafe.Slice(v.slides, count)
	for tile := 1; tile < cells; tile++ {
		for view := range e.views {
			p := &e.probes[tile*e.views+view]
			v.tiles[tile].addView(view, p, int(h.Views[view].SlotOf[tile]), codeOf)
			for move := range 4 * cells {
				laneSlides[(tile*4*cells+move)*lanes+view] = packSlide(&p.slides[move])
			}
		}
	}
	return v
}

func (t *tilePlan) addView(view int, p *probe, slot int, codeOf map[int32]uint64) {
	for other := range 16 {
		t.passLow[view] |= codeOf[p.pass[other]] << (4 * other)
		t.passHigh[view] |= codeOf[p.pass[other+16]] << (4 * other)
	}
	t.probes[view], t.place[view] = p, uint64(slot%lanes)
	line := &t.lines[slot/lanes]
	line.laneOf[slot%lanes] = uint8(view)
	line.views |= 1 << view
	line.slots |= 1 << (slot % lanes)
}

func packSlide(s *slide) laneSlide {
	packed := laneSlide(s.keyChange) | laneSlide(s.backwards&1)<<52 | laneSlide(s.region)<<56
	for i, cell := range s.passed {
		packed |= laneSlide(cell) << (32 + 5*i)
	}
	return packed
}

func (v *vectorPlan) expand(b *batch, parents, out unsafe.Pointer, limit uint8) int {
	slideVector(v, b, parents)
	locateVector(b, b.count*int(v.views), out, uintptr(b.count)*v.nodeSize)
	return finishVector(v, b, parents, out, limit)
}

// slideVector fills b.words, and leaves each one's slide in b.slides and its probe in b.entries.
//
//go:noescape
func slideVector(v *vectorPlan, b *batch, parents unsafe.Pointer)

// locateVector replaces each probe in b.entries with the address of its entry's bit, reads
// the entries into b.stored, and prefetches the bytes that the children will fill.
//
//go:noescape
func locateVector(b *batch, count int, out unsafe.Pointer, bytes uintptr)

// finishVector writes the children, and returns how many are within the limit.
//
//go:noescape
func finishVector(v *vectorPlan, b *batch, parents, out unsafe.Pointer, limit uint8) int
