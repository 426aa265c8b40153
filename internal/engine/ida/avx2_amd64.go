//go:build !purego

package ida

import (
	"unsafe"

	"taquin/internal/grid"
	"taquin/internal/machine"
)

// quad is the number of views in a register.
const quad = 4

// avx2Plan is an engine's data, laid out for the kernel that takes the views a quad at a time.
type avx2Plan struct {
	vectorPlan
	// viewMask has a 1 in the byte of each view.
	viewMask uint64
	// slides has a quadSlide for each tile, then each index of slides, then each quad.
	slides *quadSlide
	// slideBytes is the size of the quadSlides of one tile and index.
	slideBytes uintptr
	// tiles has the quads of each tile.
	tiles *[grid.MaxCells]tileQuads
	// changeLow and changeHigh are the bytes of passChanges.
	changeLow, changeHigh [len(passChanges)]uint8
	// spread has a 1 in byte i if bit i of its index is set.
	spread [1 << quad]uint32
	// offsets are those of each tile's slot words in a node.
	offsets [grid.MaxCells][vectorViews]uint16
}

// quadSlide is a slide as four views see it.
type quadSlide struct {
	// keys has the key's change in the low half of each lane, and the region in the top byte.
	keys [quad]uint64
	// passed has the passed cells in the low half of each lane. The high half
	// has -1 if the slide is backwards, and else 1.
	passed [quad]struct {
		cells [4]uint8
		sign  int32
	}
}

type tileQuads [vectorViews / quad]quadPlan

// quadPlan is what four views need once the kernel knows which tile moves.
type quadPlan struct {
	// codes has each other tile's pass code. A byte shuffle has one table of 16 for each half of a
	// register, so the order is: tiles below 16 or not, even lane or odd, half, tile.
	codes  [2][2][2][16]uint8
	probes [quad]*probe
}

func newAVX2Plan(e *Engine) *avx2Plan {
	cells, quads := e.heuristic.Grid.Cells(), (e.views+quad-1)/quad
	v := &avx2Plan{vectorPlan: newVectorPlan(e), viewMask: 0x0101010101010101 >> (64 - 8*e.views), tiles: new([grid.MaxCells]tileQuads)}
	for code, change := range passChanges {
		v.changeLow[code], v.changeHigh[code] = uint8(change), uint8(change>>8)
	}
	for set := 1; set < len(v.spread); set++ {
		v.spread[set] = v.spread[set>>1]<<8 | uint32(set&1)
	}
	v.slideBytes = uintptr(quads) * unsafe.Sizeof(quadSlide{})
	v.slides = (*quadSlide)(unsafe.Pointer(&machine.Aligned(cells * 4 * cells * int(v.slideBytes))[0]))
	quadSlides := unsafe.Slice(v.slides, cells*4*cells*quads)
	for tile := 1; tile < cells; tile++ {
		for view := range e.views {
			p := &e.probes[tile*e.views+view]
			v.offsets[tile][view] = uint16(p.offset)
			v.tiles[tile][view/quad].setLane(view%quad, p)
			for move := range 4 * cells {
				quadSlides[(tile*4*cells+move)*quads+view/quad].setLane(view%quad, &p.slides[move])
			}
		}
	}
	return v
}

func (q *quadPlan) setLane(lane int, p *probe) {
	q.probes[lane] = p
	for other, change := range p.pass {
		q.codes[other/16][lane%2][lane/2][other%16] = passCode(change)
	}
}

func (q *quadSlide) setLane(lane int, s *slide) {
	q.keys[lane] = uint64(s.keyChange) | uint64(s.region)<<56
	q.passed[lane].cells, q.passed[lane].sign = s.passed, s.backwards|1
}

func (v *avx2Plan) expand(b *batch, parents, out unsafe.Pointer, limit uint8) int {
	slideAVX2(v, b, parents)
	v.locate(b, out)
	return finishAVX2(v, b, parents, out, limit)
}

//go:noescape
func slideAVX2(v *avx2Plan, b *batch, parents unsafe.Pointer)

//go:noescape
func finishAVX2(v *avx2Plan, b *batch, parents, out unsafe.Pointer, limit uint8) int
