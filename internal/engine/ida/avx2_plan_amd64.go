//go:build !purego

package ida

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"

	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/table/lookup"
)

// vectorPlan is what the vector kernel works out once. Its nodes' features are the cell of each tile,
// the levels, and the value of each slot of each view. For the default 15-puzzle tables a node is one cache line.
type vectorPlan struct {
	views  [maxVectorViews]viewPlan
	slots  [maxGroups * groupSize]slotPlan
	places [][grid.MaxCells]place
	// columns has the offset of each feature of a block in rows.
	columns [maxGroups * groupSize]uint32
	layout
	// groups is the number of groups that hold the features.
	groups     int
	heuristic  *lookup.Heuristic
	moves      *moveTables
	atlas      *byte
	cohortMask uint64
	// wide says that there are more than 16 cells.
	wide bool
}

type viewPlan struct {
	// slotOf is indexed by tile, and the next three by slot.
	slotOf [32]uint8
	// keyTop has the bits of the key that give the number of tiles; sideways is all ones if vertical moves are the cheap ones.
	keyTop, sideways, number [16]uint8
	// first and end are addresses in [vectorPlan.slots], and level is a column.
	first, end uintptr
	level      uint32
}

type slotPlan struct {
	// frame has, for each cell of the board, 0x80 plus the number of its bit in the key.
	// If the board is not wide, the key's halves count as bytes.
	frame [32]uint8
	// tiles are offsets in [avx2.indexes], and value is a column.
	tiles [maxVectorTiles]uint16
	value uint32
}

// place is where a slot's entries lie when the blank is in some cell.
type place struct {
	// data is the address of the table's first bit, and rankBits the bits from one rank to the next.
	data, rankBits uint64
	// The blank's region lies in the set's word of the atlas at an offset. region has its shift, and above
	// that its width. No step uses PEXT or PDEP, which take up to hundreds of cycles on Zen 1 and 2.
	word, region uint32
}

// newVectorPlan returns nil if the processor or the tables do not suit.
func newVectorPlan(h *lookup.Heuristic, moves *moveTables, a *atlas) plan {
	suits, values := cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT, 0
	for _, view := range h.Views {
		suits, values = suits && len(view.Slots) <= len(viewPlan{}.number), values+len(view.Slots)
		for _, number := range view.Slots {
			suits = suits && len(h.Slots[number].Tiles) <= maxVectorTiles
		}
	}
	groups := max(2, (h.Grid.Cells()+len(h.Views)+values-1)/groupSize+1)
	if !suits || a == nil || len(h.Views) > maxVectorViews || groups > maxGroups {
		return nil
	}
	p := &vectorPlan{layout: newLayout(h, values), groups: groups, heuristic: h, moves: moves, atlas: &a.memory[0], cohortMask: a.cohortMask(), wide: h.Grid.Cells() > 16}
	for feature := range p.columns {
		p.columns[feature] = uint32(feature/groupSize*int(groupStride) + feature%groupSize*blockSize)
	}
	for v, view := range h.Views {
		plan := &p.views[v]
		plan.first, plan.level = uintptr(unsafe.Pointer(&p.slots[len(p.places)])), p.columns[int(p.firstLevel)+v]
		for i, number := range view.Slots {
			p.addSlot(plan, i, &h.Slots[number], a)
		}
		plan.end = uintptr(unsafe.Pointer(&p.slots[len(p.places)]))
	}
	return p
}

// addSlot plans a view's i-th slot.
func (p *vectorPlan) addSlot(view *viewPlan, i int, slot *lookup.Slot, a *atlas) {
	s, table := &p.slots[len(p.places)], slot.Table
	view.keyTop[i], view.number[i] = uint8(len(slot.Tiles)<<(tilesShift-24)), uint8(len(p.places))
	way := int(slot.Frame[1]) - int(slot.Frame[0])
	if way*way > 1 {
		view.sideways[i] = 0xff
	}
	s.value = p.columns[p.firstValue()+len(p.places)]
	for j, tile := range slot.Tiles {
		view.slotOf[tile], s.tiles[j] = uint8(i), uint16(tile)*2*blockSize
	}
	var places [grid.MaxCells]place
	for cell, framed := range slot.Frame[:p.firstLevel] {
		bit := uint8(bits.TrailingZeros32(uint32(table.Index.Key(1 << framed))))
		if !p.wide && bit >= 16 {
			bit -= 8
		}
		r := a.regionOf(framed)
		s.frame[cell], places[cell] = 0x80+bit, place{machine.BitAddress(table.Data), uint64(table.Index.RankStride), r.word(), r.shift() | regionBits<<8}
	}
	p.places = append(p.places, places)
}

func (p *vectorPlan) firstValue() int { return int(p.firstLevel) + p.layout.views }

func (p *vectorPlan) nodes() layout { return p.layout }

func (p *vectorPlan) describe(n *node, tiles, values []uint8) {
	features, cellOf := p.bytes(n)[featuresOffset:], lookup.PositionsOf(tiles)
	copy(features, cellOf[:len(tiles)])
	features = features[:p.firstValue()]
	for _, view := range p.heuristic.Views {
		for _, number := range view.Slots {
			features = append(features, values[number])
		}
	}
}

func (p *vectorPlan) newKernel() kernel {
	k := &alignedSlice[avx2](1)[0]
	k.plan = p // which the engine keeps alive
	for i := range blockSize {
		k.indexes[0][0][i], k.indexes[0][1][i] = 0x80, 0x80
	}
	return k
}
