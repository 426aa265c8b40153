package ida

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"taquin/internal/machine"
	"taquin/internal/table/lookup"
)

// portable is the kernel in plain Go. It fills in a lane only when that is read.
type portable struct{}

const (
	ones = 0x0101010101010101
	// packBytes, multiplied by bytes that are each 0 or 1, gathers them in the top byte.
	packBytes = 0x0102040810204080
	// fall lowers the values of two words' upper halves, and absorbs a borrow between them.
	fall = (1<<32 - 1<<(valueShift-32)) * (1<<32 + 1)
)

// element is array[i], unchecked. The arrays of a batch have room for the fullest one.
func element[T any](first *T, i uintptr) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(first), i*unsafe.Sizeof(*first)))
}

func (portable) slide(e *Engine, b *batch, limit uint8, staged bool) (wanted int) {
	limits, all := ones*uint64(limit), viewSet(1<<e.views-1)
	for i, move := range b.moves[:b.count] {
		c, address := element(&b.children[0], uintptr(i)), move&^3
		parent := follow[node](&address)
		d := element(unsafe.SliceData(e.edges), 4*uintptr(parent.blank)+move&3)
		m := e.movers[*element(&parent.tiles[0], uintptr(d.target))+d.axis]
		c.parent, c.edge, c.mover = address, uintptr(unsafe.Pointer(d)), uintptr(unsafe.Pointer(m))
		c.lane, *element(&b.alive[0], uintptr(i)) = uint16(uintptr(i)*e.lanes), uint16(uintptr(i)*unsafe.Sizeof(*c))

		gaps := binary.LittleEndian.Uint64(parent.levels()[:]) ^ limits
		tight := viewSet(^(gaps&(0x7f*ones)+0x7f*ones|gaps)>>7&ones*packBytes>>56) & all
		first := all
		if staged {
			choice := uint32(tight)&m.cheap | uint32(tight)<<8
			choice &= -choice
			first = viewSet(choice | choice>>8)
		}
		c.tight, c.read = tight, first
		wanted += b.want(wanted, c.lane, c.read)
	}
	return wanted
}

// want lists the lanes of some views at a place in b.wanted, and returns their number.
func (b *batch) want(place int, firstLane uint16, views viewSet) int {
	list, first := (*[2]uint64)(unsafe.Pointer(element(&b.wanted[0], uintptr(place)))), uint64(firstLane)*0x0001000100010001
	list[0], list[1] = laneLists[views][0]+first, laneLists[views][1]+first
	return bits.OnesCount8(uint8(views))
}

// fillLanes makes the words, rows and blanks of some lanes. Each child has 1<<shift.
func (b *batch) fillLanes(lanes []uint16, shift uint) {
	shift &= 7
	mask := uintptr(1)<<shift - 1
	for _, lane := range lanes {
		c, view := element(&b.children[0], uintptr(lane)>>shift), uintptr(lane)&mask%lookup.MaxViews
		parent, d, m := follow[node](&c.parent), follow[edge](&c.edge), follow[mover](&c.mover)
		frame := uintptr(m.frame[view] % frames)
		flips := (frame ^ frame>>1) & 1
		tiles, passed, passes := (*[256]uint8)(unsafe.Pointer(parent)), &d.passed[flips], (*[256]uint64)(unsafe.Add(unsafe.Pointer(m.passes[flips]), view/2*8))
		sum := passes[tiles[passed[0]]] + passes[tiles[passed[1]]] + passes[tiles[passed[2]]] + passes[tiles[passed[3]]]
		changes := sum ^ uint64(d.backwards) - uint64(d.backwards) + fall
		word := *parent.slot(uintptr(m.offset[view])) + slotWord(d.keyChange[frame]) + slotWord(changes>>(view%2*32)<<32)
		*element(&b.words[0], uintptr(lane)), *element(&b.blanks[0], uintptr(lane)) = word, d.from[frame]
		*element(&b.rows[0], uintptr(lane)) = m.data[view] + uint64(word>>rankShift&rankMask)*m.rankBits[view]
	}
}

func (portable) sift(b *batch, living int, next viewSet) (kept, wanted int) {
	for _, offset := range b.alive[:living] {
		c := b.childAt(offset)
		risen := viewSet(*(*uint64)(unsafe.Pointer(element(&b.rises[0], uintptr(c.lane)))) * packBytes >> 56)
		// survives is all ones or 0.
		survives := (int(risen&c.read&c.tight) - 1) >> 8
		*element(&b.alive[0], uintptr(kept)) = offset
		kept -= survives
		views := (c.tight | next) &^ c.read & viewSet(survives)
		c.read |= views
		wanted += b.want(wanted, c.lane, views)
	}
	return kept, wanted
}

// read has a loop for each miss of the cache, so that many of them are in flight at once.
func (portable) read(e *Engine, b *batch, wanted int) {
	a, lanes, addresses := e.atlas, b.wanted[:wanted], b.addresses[:wanted]
	b.fillLanes(lanes, e.laneShift)
	records := machine.BitAddress(a.records)
	for i, lane := range lanes {
		key := (*[2]uint16)(unsafe.Pointer(element(&b.words[0], uintptr(lane))))
		addresses[i] = records + 8*(uint64(*element(&a.low[0], uintptr(key[0]))+*element(&a.high[0], uintptr(key[1]))))
	}
	machine.PrefetchBits(addresses)
	maps, cells := &a.maps[0], uintptr(a.cells)
	for i, lane := range lanes {
		address := uintptr(addresses[i] / 8)
		r := follow[record](&address)
		region := *element(maps, uintptr(r.regionMap)*cells+uintptr(*element(&b.blanks[0], uintptr(lane))))
		addresses[i] = *element(&b.rows[0], uintptr(lane)) + uint64(r.cohort) + uint64(region)
	}
	machine.PrefetchBits(addresses)
	for i, lane := range lanes {
		address, top := uintptr(addresses[i]/8), &(*[8]uint8)(unsafe.Pointer(element(&b.words[0], uintptr(lane))))[7]
		rise := (uint8(uint32(*follow[uint8](&address))>>(addresses[i]&7)) ^ *top) & 1
		*top += rise
		*element(&b.rises[0], uintptr(lane)) = rise
	}
}

func (portable) write(e *Engine, b *batch, living int, out unsafe.Pointer) {
	for _, offset := range b.alive[:living] {
		c, n := b.childAt(offset), (*node)(out)
		parent, d, m := follow[node](&c.parent), follow[edge](&c.edge), follow[mover](&c.mover)
		for line := uintptr(0); line < e.nodeSize; line += cacheLine {
			*(*[cacheLine]byte)(unsafe.Add(out, line)) = *(*[cacheLine]byte)(unsafe.Add(unsafe.Pointer(parent), line))
		}
		tiles := (*[256]uint8)(out)
		tiles[d.blank], tiles[d.target], n.blank = (*[256]uint8)(unsafe.Pointer(parent))[d.target], 0, d.target
		next := *element(&e.steps[0], 4*uintptr(parent.state)+uintptr(d.move))
		n.state, n.moves, n.depth = uint16(next), uint8(next>>16)&d.legal, parent.depth+1
		for v := range uintptr(e.views) {
			*element(&n.levels()[0], v) = *element(&parent.levels()[0], v) + *element(&b.rises[0], uintptr(c.lane)+v)
			*n.slot(uintptr(*element(&m.offset[0], v))) = *element(&b.words[0], uintptr(c.lane)+v)
		}
		path := e.pathOffset + uintptr(parent.depth/4)
		*(*uint8)(unsafe.Add(out, path)) |= uint8(uint32(d.move) << (parent.depth % 4 * 2))
		out = unsafe.Add(out, e.nodeSize)
	}
}
