package ida

import (
	"cmp"
	"slices"
	"unsafe"

	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

// portablePlan is what the portable kernel works out once. Its nodes' features are the tile on
// each cell and the levels. After the path they have a word for each slot.
type portablePlan struct {
	layout
	heuristic   *lookup.Heuristic
	moves       *moveTables
	atlas       *atlas
	wordsOffset uintptr
	// pairs is the number of pairs of lanes. passes says of each whether a tile can pass others in it.
	pairs  uintptr
	passes [lookup.MaxViews / 2]bool
	// edges is indexed by 4*blank + move, and movers by 4*tile + move. They are addresses in slides and lanes.
	edges, movers [256]uintptr
	slides        []slide
	lanes         []lanePair
}

// slotWord is a slot's state: a key as the atlas takes it, a 23-bit rank and a 9-bit value.
// Bit 1 of the value, which is all that a zero-aware table stores, is the lowest of its top byte.
type slotWord uint64

const (
	rankShift  = 32
	valueShift = 55
)

func (w slotWord) rank() uint64 { return uint64(w >> rankShift & (1<<(valueShift-rankShift) - 1)) }

func (n *node) word(offset uintptr) *slotWord {
	return (*slotWord)(unsafe.Add(unsafe.Pointer(n), offset))
}

func (n *node) tile(cell uint8) uint8 { return *n.feature(uintptr(cell)) }

// slide is a move from one cell as one slot sees it, when a tile of that slot moves.
type slide struct {
	// change is that of the slotWord, if the tile passes no other and the value falls.
	change slotWord
	// data is the address of the table's first bit, and rankBits the bits from one rank to the next.
	data     uint64
	rankBits uint32
	region   region
	// passed are the board's cells that lie between the ends in the table's frame. The blank's cell pads them.
	passed [pattern.MaxPassed]uint8
}

// slideScale lets the offset of a slot's word in a node find its slide too.
const slideScale = unsafe.Sizeof(slide{}) / unsafe.Sizeof(slotWord(0))

func slideAt(edge *uintptr, wordOffset uintptr) *slide {
	address := *edge + slideScale*wordOffset
	return follow[slide](&address)
}

// lane is a slot that one tile's move changes. The slots in whose frame the move is
// horizontal come first: their entries are mostly in the cache, from an ancestor's read.
type lane struct {
	// offset is that of the slot's word in a node.
	offset uintptr
	// raises has 1 in the byte of each view that has the slot. It is 0 in a lane that only repeats another.
	raises [lookup.MaxViews / 8]uint64
	// passes has the change of the word for each tile that is passed.
	passes [grid.MaxCells]slotWord
}

type lanePair [2]lane

func portableNodeSize(h *lookup.Heuristic) uintptr {
	return newLayout(h, 0).nodeSize + roundUp(8*uintptr(len(h.Slots)), cacheLine)
}

func newPortablePlan(h *lookup.Heuristic, moves *moveTables, a *atlas) *portablePlan {
	cells, pairs := h.Grid.Cells(), (len(h.Views)+1)/2
	p := &portablePlan{layout: newLayout(h, 0), heuristic: h, moves: moves, atlas: a, pairs: uintptr(pairs)}
	p.wordsOffset, p.nodeSize = p.nodeSize, portableNodeSize(h)
	p.slides, p.lanes = alignedSlice[slide](4*cells*len(h.Slots)), alignedSlice[lanePair](4*cells*pairs)
	for edge := range 4 * cells {
		blank, move := uint8(edge/4), edge%4
		target := h.Grid.Next[blank][move]
		if target == grid.Off {
			continue
		}
		slides := p.slides[edge*len(h.Slots):]
		p.edges[edge] = uintptr(unsafe.Pointer(&slides[0])) - slideScale*p.wordsOffset
		for number := range h.Slots {
			slides[number] = p.newSlide(&h.Slots[number], blank, target)
		}
		// Any edge in a mover's direction will do for it.
		for mover := 4 + move; mover < 4*cells && p.movers[mover] == 0; mover += 4 {
			p.movers[mover] = uintptr(unsafe.Pointer(&p.lanes[mover*pairs]))
			p.planLanes(p.lanes[mover*pairs:][:pairs], uint8(mover/4), blank, target)
		}
	}
	return p
}

func (p *portablePlan) newSlide(slot *lookup.Slot, blank, target uint8) slide {
	index, from, to := slot.Table.Index, slot.Frame[target], slot.Frame[blank]
	s := slide{
		change: slotWord(index.Key(1<<to)) - slotWord(index.Key(1<<from)) - 1<<valueShift,
		data:   machine.BitAddress(slot.Table.Data), rankBits: uint32(index.RankStride),
		passed: [...]uint8{blank, blank, blank, blank},
	}
	if p.atlas != nil {
		s.region = p.atlas.regionOf(from)
	}
	count := 0
	for cell, place := range slot.Frame[:index.Grid.Cells()] {
		if min(from, to) < place && place < max(from, to) {
			s.passed[count] = uint8(cell)
			count++
		}
	}
	return s
}

func (p *portablePlan) planLanes(pairs []lanePair, tile, blank, target uint8) {
	h := p.heuristic
	way := func(number int) int { return int(h.Slots[number].Frame[blank]) - int(h.Slots[number].Frame[target]) }
	numbers := slices.Clone(h.SlotsWith(tile))
	slices.SortStableFunc(numbers, func(a, b int) int { return way(a)*way(a) - way(b)*way(b) })
	for i := range 2 * len(pairs) {
		number, l := numbers[min(i, len(numbers)-1)], &pairs[i/2][i%2]
		l.offset, p.passes[i/2] = p.wordsOffset+8*uintptr(number), p.passes[i/2] || way(number)*way(number) > 1
		for v := range h.Views {
			if int(h.Views[v].SlotOf[tile]) == number && i < len(numbers) {
				l.raises[v/8] |= 1 << (v % 8 * 8)
			}
		}
		tiles := h.Slots[number].Tiles
		for j, other := range tiles {
			if other != tile {
				l.passes[other] = slotWord(cmp.Compare(way(number), 0)*pattern.Pass(slices.Index(tiles, tile), j)) << rankShift
			}
		}
	}
}

func (p *portablePlan) nodes() layout { return p.layout }

func (p *portablePlan) newKernel() kernel { return &portable{plan: p} }

func (p *portablePlan) describe(n *node, tiles, values []uint8) {
	copy(p.bytes(n)[featuresOffset:], tiles)
	cellOf := lookup.PositionsOf(tiles)
	n.blank = cellOf[0]
	for number := range p.heuristic.Slots {
		slot := &p.heuristic.Slots[number]
		key, rank := slot.Locate(&cellOf)
		*n.word(p.wordsOffset + 8*uintptr(number)) = slotWord(key) | slotWord(len(slot.Tiles))<<tilesShift | slotWord(rank)<<rankShift | slotWord(values[number])<<valueShift
	}
}
