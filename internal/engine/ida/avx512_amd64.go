//go:build !purego

package ida

import (
	"unsafe"

	"taquin/internal/grid"
	"taquin/internal/machine"
)

const (
	lanes       = 8
	avx512Slots = 64
)

// avx512Plan is an engine's data, laid out for the kernel that has all views in one register.
type avx512Plan struct {
	vectorPlan
	viewMask uintptr
	// slides has a laneSlide for each tile, then each index of slides, then each lane.
	slides *laneSlide
	// weights is passChanges. The kernel leaves a stray fifth bit, so it repeats.
	weights [32]int16
	tiles   [grid.MaxCells]tilePlan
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
	lines [avx512Slots / lanes]linePlan
}

// linePlan connects one cache line of slot words with the lanes.
type linePlan struct {
	laneOf [lanes]uint8
	// views has a bit for each view whose slot is in this line, and slots one for each such slot.
	views, slots uint8
	_            [6]uint8
}

func newAVX512Plan(e *Engine) *avx512Plan {
	cells := e.heuristic.Grid.Cells()
	count := cells * 4 * cells * lanes
	v := &avx512Plan{vectorPlan: newVectorPlan(e), viewMask: 1<<e.views - 1}
	copy(v.weights[:], passChanges[:])
	copy(v.weights[len(passChanges):], passChanges[:])
	v.slides = (*laneSlide)(unsafe.Pointer(&machine.Aligned(8 * count)[0]))
	laneSlides := unsafe.Slice(v.slides, count)
	for tile := 1; tile < cells; tile++ {
		for view := range e.views {
			p := &e.probes[tile*e.views+view]
			v.tiles[tile].addView(view, p, int(e.heuristic.Views[view].SlotOf[tile]))
			for move := range 4 * cells {
				laneSlides[(tile*4*cells+move)*lanes+view] = packSlide(&p.slides[move])
			}
		}
	}
	return v
}

func (t *tilePlan) addView(view int, p *probe, slot int) {
	for other := range 16 {
		t.passLow[view] |= uint64(passCode(p.pass[other])) << (4 * other)
		t.passHigh[view] |= uint64(passCode(p.pass[other+16])) << (4 * other)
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

func (v *avx512Plan) expand(b *batch, parents, out unsafe.Pointer, limit uint8) int {
	slideAVX512(v, b, parents)
	v.locate(b, out)
	return finishAVX512(v, b, parents, out, limit)
}

//go:noescape
func slideAVX512(v *avx512Plan, b *batch, parents unsafe.Pointer)

//go:noescape
func finishAVX512(v *avx512Plan, b *batch, parents, out unsafe.Pointer, limit uint8) int
