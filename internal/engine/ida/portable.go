package ida

import (
	"unsafe"

	"taquin/internal/machine"
	"taquin/internal/table/lookup"
)

// portable is the kernel in plain Go, which serves any tables. Without vectors a rank is dear to
// find afresh, so its nodes have the tile on each cell, and a word for each slot that a move updates.
//
// It reads two lanes a stage, and writes a child's node only when that has passed them all.
type portable struct {
	batch
	plan     *portablePlan
	children [maxChildren]child
	// These have a row for each living child. entries has the address of a rank's first bit, and then of the entry.
	questions [maxChildren][2]question
	entries   [maxChildren][2]uint64
	// bias takes a level above the limit to 128.
	bias uint64
}

// child has addresses, which cost no write barrier. The plan keeps alive what they point to.
type child struct {
	parent      ref
	edge, mover uintptr
	// levels has a byte for each of the first views, plus the bias.
	levels uint64
	// words has the slot word of each lane. Its value is 1 less than the parent's until the entry is read.
	words       [lookup.MaxViews / 2][2]slotWord
	laterLevels uint64
	_           [24]byte
}

func (c *child) lanes(pair uintptr) *lanePair {
	address := c.mover + pair*unsafe.Sizeof(lanePair{})
	return follow[lanePair](&address)
}

// question is what the atlas is asked.
type question struct {
	key    uint32
	region region
}

const ones = 0x0101010101010101

func (k *portable) expand(parents []ref, limit uint8, from *pool) []ref {
	k.bias = 0x7f*ones - uint64(limit)*ones
	k.list(parents)
	living := k.kept[:k.count]
	if k.plan.atlas == nil || k.plan.views > summedViews {
		living = k.readPlainly(limit)
	} else {
		// A third of the children are cut by their first two lanes, which seldom miss the cache.
		for pair := uintptr(0); pair < k.plan.pairs && len(living) > 0; pair++ {
			k.slide(living, pair)
			k.fetch(len(living))
			living = k.sift(living, pair)
		}
	}
	made := k.made[:len(living)]
	from.take(made)
	k.write(living, made)
	return made
}

func (k *portable) list(parents []ref) {
	p, count := k.plan, 0
	for _, r := range parents {
		// Writing four children and counting fewer saves a branch that cannot be predicted.
		parent, i := r.node(), uint8(count)
		list, four := &p.moves.lists[parent.blank%32][parent.moves%16], (*[4]ref)(k.parents[i:])
		four[0], four[1], four[2], four[3] = r, r, r, r
		*(*[4]uint8)(k.moves[i:]), *(*[4]uint8)(k.targets[i:]) = list.moves, list.targets
		count += moveCount(parent.moves)
	}
	k.count = count
	for number, r := range k.parents[:count] {
		parent, i := r.node(), uint8(number)
		c, move := &k.children[i], k.moves[i]%4
		c.parent, c.edge, c.mover = r, p.edges[4*parent.blank+move], p.movers[4*parent.tile(k.targets[i])+move]
		k.kept[i], c.levels = i, p.levels(parent)+k.bias
	}
}

// passed returns the change of a word by the tiles that the moved one passes. Its arrays are
// longer than what they point to, which saves checking the indexes.
//
//go:nocheckptr
func (l *lane) passed(parent *node, s *slide) slotWord {
	p := (*[256]slotWord)(unsafe.Pointer(&l.passes))
	tiles := (*[256]uint8)(unsafe.Add(unsafe.Pointer(parent), featuresOffset))
	return p[tiles[s.passed[0]]] + p[tiles[s.passed[1]]] + p[tiles[s.passed[2]]] + p[tiles[s.passed[3]]]
}

// element is array[i], unchecked.
func element(first *uint32, i uint32) uint32 {
	return *(*uint32)(unsafe.Add(unsafe.Pointer(first), 4*uintptr(i)))
}

// slide fills in the children's words of a pair of lanes, their questions, and where their ranks' entries lie.
func (k *portable) slide(living []uint8, pair uintptr) {
	pair %= lookup.MaxViews / 2
	passes := k.plan.passes[pair]
	for number, i := range living {
		c, row := &k.children[i], uint8(number)
		parent, lanes := c.parent.node(), c.lanes(pair)
		s, t := slideAt(&c.edge, lanes[0].offset), slideAt(&c.edge, lanes[1].offset)
		v, w := *parent.word(lanes[0].offset)+s.change, *parent.word(lanes[1].offset)+t.change
		if passes {
			v += lanes[0].passed(parent, s)
			w += lanes[1].passed(parent, t)
		}
		words, questions, entries := &c.words[pair], &k.questions[row], &k.entries[row]
		words[0], questions[0], entries[0] = v, question{uint32(v), s.region}, s.data+v.rank()*uint64(s.rankBits)
		words[1], questions[1], entries[1] = w, question{uint32(w), t.region}, t.data+w.rank()*uint64(t.rankBits)
	}
}

// fetch adds each cohort to the address of its rank's entries, and starts to bring those in.
func (k *portable) fetch(rows int) {
	memory, cohortMask := unsafe.Pointer(&k.plan.atlas.memory[0]), k.plan.atlas.cohortMask()
	low, high := (*uint32)(unsafe.Add(memory, lowOffset)), (*uint32)(unsafe.Add(memory, highOffset))
	entries := unsafe.Slice(&k.entries[0][0], 2*rows)
	for i, q := range unsafe.Slice(&k.questions[0][0], len(entries)) {
		word := *(*uint64)(unsafe.Add(memory, element(low, q.key&0xffff)+element(high, q.key>>16)+q.region.word()))
		entries[i] += word&cohortMask + word>>q.region.shift()&regionMask
	}
	machine.PrefetchBits(entries)
}

// settle reads the entry of a word, corrects its value, and returns 1 if that has risen.
func (w *slotWord) settle(entry uint64) uint64 {
	address := uintptr(entry / 64 * 8)
	rise := (*follow[uint64](&address)>>(entry%64) ^ uint64(*w>>(valueShift+1))) & 1
	*w += slotWord(rise << (valueShift + 1))
	return rise
}

// sift reads the entries of a pair of lanes, and returns the children that no view cuts.
func (k *portable) sift(living []uint8, pair uintptr) []uint8 {
	pair %= lookup.MaxViews / 2
	cuts, kept := k.plan.viewBytes&(0x80*ones), 0
	for row, i := range living {
		c, entries := &k.children[i], &k.entries[uint8(row)]
		lanes, words := c.lanes(pair), &c.words[pair]
		c.levels += words[0].settle(entries[0]) * lanes[0].raises[0]
		c.levels += words[1].settle(entries[1]) * lanes[1].raises[0]
		k.kept[uint8(kept)] = i
		kept += int((c.levels&cuts>>1 - 1) >> 63)
	}
	return k.kept[:kept]
}

func (k *portable) write(living []uint8, made []ref) {
	p := k.plan
	for row, i := range living[:len(made)] {
		c, n := &k.children[i], made[row].node()
		parent := c.parent.node()
		// The compiler makes a call of any longer copy.
		for line := uintptr(0); line < p.nodeSize; line += cacheLine {
			to, from := (*[4][16]byte)(unsafe.Add(unsafe.Pointer(n), line)), (*[4][16]byte)(unsafe.Add(unsafe.Pointer(parent), line))
			to[0] = from[0]
			to[1] = from[1]
			to[2] = from[2]
			to[3] = from[3]
		}
		move, target := k.moves[i]%4, k.targets[i]
		*n.feature(uintptr(parent.blank)), *n.feature(uintptr(target)) = parent.tile(target), 0
		next := p.moves.steps[4*int(parent.state)+int(move)]
		n.state, n.moves, n.blank, n.depth = uint16(next), uint8(next>>16)&(k.moves[i]>>legalShift), target, parent.depth+1
		// The levels spill over what follows them, so they come first.
		levels := (*[2]uint64)(unsafe.Pointer(n.feature(p.firstLevel)))
		levels[0] = c.levels - k.bias
		if p.views > summedViews {
			levels[1] = c.laterLevels
		}
		*(*uint8)(unsafe.Add(unsafe.Pointer(n), p.pathOffset+uintptr(parent.depth/4))) |= uint8(uint32(move) << (parent.depth % 4 * 2))
		for pair := range p.pairs {
			lanes, words := c.lanes(pair), &c.words[pair%(lookup.MaxViews/2)]
			*n.word(lanes[0].offset), *n.word(lanes[1].offset) = words[0], words[1]
		}
	}
}
