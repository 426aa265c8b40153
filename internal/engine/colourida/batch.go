package colourida

import (
	"encoding/binary"
	"slices"
	"sync"

	"taquin/internal/engine"
	"taquin/internal/engine/prune"
	"taquin/internal/grid/rules"
	"taquin/internal/machine"
	"taquin/internal/table/colour"
	"taquin/puzzle"
)

const (
	// batchSize is how many nodes are expanded at once.
	batchSize   = 64
	maxChildren = batchSize * engine.MaxSteps
	// A node's opening names each of its first steps by its place among the steps from that cell.
	stepBits     = 4
	openingSteps = 64 / stepBits
)

type node struct {
	tiles   [32]uint8
	blank   uint8
	depth   uint8 // up to one more than openingSteps
	state   uint16
	g       int
	opening uint64
}

// step brings one tile from target to via. Unless via is the blank's cell, it makes the step before it longer.
type step struct {
	move        puzzle.Move
	target, via uint8
	number      uint8 // its place among the steps from the blank's cell
}

// child is a node that may yet be cut off.
type child struct {
	step
	parent, tile uint8
	state        uint16
	// room is the most that h may be.
	room int
}

// probe is what one view makes of one child.
type probe struct {
	word  uint64
	value int // the slot's
	sum   int // the view's
}

// worker is what one thread needs to give a lane its turn.
type worker struct {
	*search
	lane
	recentBoards

	parents      [batchSize]node
	parentStates []int
	children     [maxChildren]child
	probes       [][maxChildren]probe // by view
	slides       [maxChildren]slide
	alive        [maxChildren]uint16
	places       [maxChildren]*[8]byte
	shifts       [maxChildren]uint8
	stored       [maxChildren]uint64
}

var workers = sync.Pool{New: func() any { return new(worker) }}

func newSearch(job *engine.Task, r *engine.Result) *search {
	s := &search{Task: job, result: r, colours: job.Tables.Colours}
	s.remembers = !job.NoPruning && job.Game.Has(rules.OpenCells|rules.AlikeTiles|rules.Walls)
	s.automaton = job.Automaton(job.NoPruning || s.remembers)
	all := make([]step, 0, 8*4*job.Grid.Cells())
	for cell := range job.Grid.Cells() {
		for moves := range everyMove + 1 {
			first := len(all)
			for number, st := range job.Steps(cell) {
				if moves>>st.Move&1 != 0 {
					all = append(all, step{st.Move, st.Target, job.Grid.Next[st.Target][st.Move.Opposite()], uint8(number)})
				}
			}
			s.steps[cell][moves] = all[first:]
		}
	}
	s.stride = 2*len(s.colours.Slots) + len(s.colours.Views)
	s.start.blank = uint8(job.Start.Blank())
	peers := job.Game.Peers()
	for cell, tile := range job.Start.Tiles() {
		s.start.tiles[cell] = uint8(peers[tile]) // so that boards which the rules cannot tell apart are equal
	}
	return s
}

// pushAfresh puts a node on a lane without the help of a parent's states, and returns its value.
func (s *search) pushAfresh(l *lane, n node) (h int) {
	base := len(l.states)
	l.nodes = append(l.nodes, n)
	for i := range s.colours.Slots {
		slot := &s.colours.Slots[i]
		word := slot.Word(n.tiles[:s.Grid.Cells()])
		l.states = append(l.states, int(word), slot.Value(word))
	}
	for _, view := range s.colours.Views {
		sum := 0
		for slot := view.First; slot < view.End; slot++ {
			sum += l.states[base+2*slot+1]
		}
		l.states, h = append(l.states, sum), max(h, sum)
	}
	return h
}

// expandBatch replaces the top nodes by those of their children that are within the bound.
func (w *worker) expandBatch() {
	w.peak = max(w.peak, len(w.nodes))
	base := max(len(w.nodes)-batchSize, 0)
	parents := copy(w.parents[:], w.nodes[base:])
	w.parentStates = append(w.parentStates[:0], w.states[base*w.stride:]...)
	w.nodes, w.states = w.nodes[:base], w.states[:base*w.stride]

	if !w.UnitCosts() {
		w.sample(parents)
	}
	bound := w.bound
	count := w.generate(parents, bound)
	w.expanded, w.generated = w.expanded+uint64(parents), w.generated+uint64(count)
	alive := w.alive[:count]
	for i := range alive {
		alive[i] = uint16(i)
	}
	if w.Slides() {
		w.paintSlides(count)
	}
	for view := 0; view < len(w.probes) && len(alive) > 0; view++ {
		if w.Slides() {
			alive = w.cutSlides(view, alive, bound)
		} else {
			alive = w.cutMoves(view, alive, bound)
		}
	}
	w.push(alive, bound)
}

func (w *worker) sample(parents int) {
	for w.unsampled += parents; w.unsampled >= engine.SampleEvery; w.unsampled -= engine.SampleEvery {
		w.samples = append(w.samples, engine.Fingerprint(w.parents[w.unsampled-engine.SampleEvery].tiles[:w.Grid.Cells()]))
	}
}

// generate lists the children that the automaton allows, and returns their number.
func (w *worker) generate(parents, bound int) (count int) {
	for p := range parents {
		parent := &w.parents[p]
		states, room := &w.automaton.Next[parent.state], bound-parent.g
		for _, step := range w.steps[parent.blank&31][allowed(states)] {
			// A literal would be put together in memory and read back, which stalls.
			c, tile := &w.children[count], parent.tiles[step.target&31]
			c.step = step
			c.parent = uint8(p)
			c.tile = tile
			c.state = states[step.move&3]
			c.room = room - w.Cost(tile)
			count++
		}
	}
	return count
}

// allowed has a bit for each move that a state of the automaton does not forbid.
func allowed(states *[4]uint16) uint32 {
	bit := func(state uint16) uint32 { return (uint32(state) - prune.Forbidden) >> 31 }
	return bit(states[0]) | bit(states[1])<<1 | bit(states[2])<<2 | bit(states[3])<<3
}

// everyMove is what [allowed] gives where nothing is forbidden.
const everyMove = 15

func gain(slot *colour.Slot, c *child) uint64 {
	return uint64(slot.Colour[c.tile&31]) * (slot.Unit[c.via&31] - slot.Unit[c.target&31])
}

// cutMoves returns the children that a view leaves alive. A move bears on one of its slots.
func (w *worker) cutMoves(view int, alive []uint16, bound int) []uint16 {
	slots, slotOf, probes := w.colours.Slots, &w.colours.Views[view].SlotOf, &w.probes[view]
	for k, i := range alive {
		c := &w.children[i]
		number := int(slotOf[c.tile&31])
		word := uint64(w.parentStates[int(c.parent)*w.stride+2*number]) + gain(&slots[number], c)
		table := slots[number].Table
		bit := table.Rank(word) * table.Bits
		probes[i].word, w.places[k], w.shifts[k] = word, table.At(bit), uint8(bit&7)
		w.stored[k] = machine.BitAddress(w.places[k][:])
	}
	machine.PrefetchBits(w.stored[:len(alive)])
	kept, excess, sums := 0, uint64(w.leastCut-bound-1), 2*len(slots)+view
	for k, i := range alive {
		c, p := &w.children[i], &probes[i]
		number, state := int(slotOf[c.tile&31]), w.parentStates[int(c.parent)*w.stride:]
		table, before := slots[number].Table, state[2*number+1]
		stored := binary.LittleEndian.Uint64(w.places[k][:]) >> (w.shifts[k] & 7) & table.Mask
		value := int(stored) - 1
		if table.Bits == 2 {
			value = colour.Follow(before, stored)
		}
		sum := state[sums] - before + value
		p.value, p.sum = value, sum
		// This is negative, and so huge without its sign, just if the child is within the bound.
		over := uint64(sum - c.room - 1)
		alive[kept], kept, excess = i, kept+int(over>>63), min(excess, over)
	}
	w.leastCut = bound + 1 + int(excess)
	return alive[:kept]
}

// paintSlides paints all children for every view. A longer slide goes on from the shorter one before it.
func (w *worker) paintSlides(count int) {
	children := w.children[:count]
	for i := range children {
		c := &children[i]
		continues := -int(uint32(-int32(c.via^w.parents[c.parent%batchSize].blank)) >> 31)
		s := &w.slides[i]
		s.states = int32(int(c.parent) * w.stride)
		s.continues = int8(continues)
		s.tile = c.tile
		s.cells = uint16(c.via)<<5 | uint16(c.target)
	}
	for view := range w.probes {
		paint(w.slides[:count], &w.colours.Slots[view], w.parentStates[2*view:], &w.probes[view])
	}
}

// slide is what painting needs of a child.
type slide struct {
	states    int32 // where its parent's begin
	continues int8  // all ones or none
	tile      uint8
	cells     uint16 // via and target, five bits each
}

// paint is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func paint(slides []slide, slot *colour.Slot, states []int, probes *[maxChildren]probe) {
	var word uint64
	out := probes[:len(slides)]
	for i := range slides {
		s := &slides[i]
		start := uint64(states[s.states])
		word = start ^ (start^word)&uint64(s.continues)
		word += uint64(slot.Colour[s.tile&31]) * (slot.Unit[s.cells>>5&31] - slot.Unit[s.cells&31])
		out[i].word = word
	}
}

// cutSlides is cutMoves for slides, under which each view is one relative table.
func (w *worker) cutSlides(view int, alive []uint16, bound int) []uint16 {
	table := w.colours.Slots[view].Table
	probes := &w.probes[view]
	states := w.parentStates[2*view+1:]
	stored := w.stored[:len(alive)]
	for k, i := range alive {
		stored[k] = probes[i].word
	}
	table.ReadRelative(stored)
	kept := 0
	for k, i := range alive {
		value := colour.Follow(states[w.slides[i].states], stored[k])
		probes[i].value, probes[i].sum = value, value
		alive[kept], kept = i, kept+int(uint64(value-w.children[i].room-1)>>63)
	}
	w.leastCut = bound + 1 // solutions have no one parity, so the next bound is always worth a try
	return alive[:kept]
}

// push makes nodes of the children that are alive, and offers those that are goals.
func (w *worker) push(alive []uint16, bound int) {
	slots, views, stride, base := w.colours.Slots, w.colours.Views, w.stride, len(w.nodes)
	nodes := slices.Grow(w.nodes, len(alive))[:base+len(alive)]
	states := slices.Grow(w.states, len(alive)*stride)
	for k, i := range alive {
		c, n := &w.children[i], &nodes[base+k]
		*n = w.parents[c.parent%batchSize]
		states = append(states, w.parentStates[int(c.parent)*stride:][:stride]...)
		state := states[len(states)-stride:]
		if w.Slides() {
			w.Grid.Slide(n.tiles[:], int(n.blank), int(c.target))
		} else {
			n.tiles[n.blank], n.tiles[c.target] = c.tile, 0
			for number := range slots {
				state[2*number] += int(gain(&slots[number], c))
			}
		}
		h := 0
		for view := range views {
			p, number := &w.probes[view][i], int(views[view].SlotOf[c.tile&31])
			state[2*number] = int(p.word)
			state[2*number+1] = p.value
			state[2*len(slots)+view] = p.sum
			h |= p.sum
		}
		n.opening |= uint64(c.number) << (stepBits * n.depth)
		n.blank, n.state, n.g, n.depth = c.target, c.state, bound-c.room, min(n.depth, openingSteps)+1
		if h == 0 && w.isGoal(n) {
			w.offer(*n)
		}
	}
	w.nodes, w.states = nodes, states
	if w.remembers {
		w.dropSeen(base)
	}
}
