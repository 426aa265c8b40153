package ida

import (
	"unsafe"

	"taquin/internal/table/lookup"
)

// maxBatch is the most nodes that are expanded together.
const (
	maxBatch    = 64
	maxChildren = 4 * maxBatch
)

// viewSet has a bit for each view.
type viewSet uint8

// stagedViews is the most views that are read in stages.
const stagedViews = 8

// child is a move that is being tried. It becomes a node only if no view cuts it.
// The engine keeps what it points to alive, so it has addresses, which cost no write barrier.
type child struct {
	parent, edge, mover uintptr
	// lane is the first of its elements in the batch's arrays.
	lane uint16
	// tight are the views whose level is at the limit, and read those that have been read.
	tight, read viewSet
}

// batch is the scratch space of one thread's expansions.
type batch struct {
	// moves are the children to try: the parent's address, with the move in the low bits.
	moves [maxChildren + 4]uintptr
	count int
	_     [3]uint64

	children [maxChildren]child
	// alive has the offsets of the children that no view has cut.
	alive [maxChildren]uint16

	// These have a lane for each child and view. The value in a word is 1 less than the
	// parent's until the entry is read. A row is the address of the first bit of the word's rank.
	words [maxChildren*lookup.MaxViews + 8]slotWord
	rows  [maxChildren*lookup.MaxViews + 8]uint64
	// blanks is the blank's cell in the table's frame, and rises the change of the view's level.
	blanks [maxChildren*lookup.MaxViews + 16]uint32
	rises  [maxChildren*lookup.MaxViews + 64]uint8

	// wanted lists the lanes that a stage reads, and addresses says where: first in the atlas, then in a table.
	wanted    [maxChildren*lookup.MaxViews + 32]uint16
	addresses [maxChildren * lookup.MaxViews]uint64
}

// kernel is the steps of an expansion. The tuned one and its portable twin write the same bytes.
type kernel interface {
	// slide fills in the batch's children, and lists their lanes as wanted: all, or if
	// staged only a tight one, and a cheap one if it can.
	slide(e *Engine, b *batch, limit uint8, staged bool) (wanted int)
	// sift keeps those of the living children that no view has cut, and lists as wanted
	// their unread lanes that are tight or in next.
	sift(b *batch, living int, next viewSet) (kept, wanted int)
	// read finds the entries of the wanted lanes. After it their words and rises are final.
	read(e *Engine, b *batch, wanted int)
	// write makes nodes of the living children.
	write(e *Engine, b *batch, living int, out unsafe.Pointer)
}

// add lists the children of a node.
func (b *batch) add(e *Engine, n *node) {
	// Writing all four and counting fewer saves a branch that cannot be predicted.
	parent, list, moves := uintptr(unsafe.Pointer(n)), &e.ordered[n.moves&15], (*[4]uintptr)(b.moves[b.count:])
	moves[0], moves[1] = parent+list.moves[0], parent+list.moves[1]
	moves[2], moves[3] = parent+list.moves[2], parent+list.moves[3]
	b.count += list.count
}

// expand tries the listed children, writes those whose levels are all at most limit to
// out, and returns their number. out must have room for all that are listed, and must
// not overlap their parents.
func (b *batch) expand(e *Engine, out []byte, limit uint8) int {
	living := b.count
	if living == 0 {
		return 0
	}
	_ = out[uintptr(living)*e.nodeSize-1]
	if e.atlas == nil {
		living = b.readPlainly(e, limit)
	} else {
		living = b.readInStages(e, limit)
	}
	if living > 0 {
		e.kernel.write(e, b, living, unsafe.Pointer(&out[0]))
	}
	return living
}

// narrowBatch is the number of children below which waiting for memory once a stage costs more than it saves.
const narrowBatch = 48

// readInStages returns the number of children that no view cuts. A move raises a view's
// level by at most 1, so only a tight view can cut. More than half of the children are
// cut, and most of those by any tight view. So it reads one tight view, then the other
// tight ones, then the rest, each time only for the children that are left.
func (b *batch) readInStages(e *Engine, limit uint8) int {
	k, staged := e.kernel, b.count >= narrowBatch
	living, wanted := b.count, k.slide(e, b, limit, staged)
	later := []viewSet{0, 1<<e.views - 1}
	if !staged {
		later = later[1:]
	}
	for stage := 0; living > 0; stage++ {
		if wanted > 0 {
			k.read(e, b, wanted)
		}
		if stage == len(later) {
			break
		}
		living, wanted = k.sift(b, living, later[stage])
	}
	return living
}

func (b *batch) childAt(offset uint16) *child {
	return (*child)(unsafe.Add(unsafe.Pointer(&b.children), offset))
}

// tickOff takes the moves of the children that were just made out of their parents' sets.
func (b *batch) tickOff(made int) {
	for _, offset := range b.alive[:made] {
		c := b.childAt(offset)
		follow[node](&c.parent).moves &^= 1 << (follow[edge](&c.edge).move & 3)
	}
}

// follow turns a stored address back into a pointer.
func follow[T any](address *uintptr) *T { return *(**T)(unsafe.Pointer(address)) }

// laneLists has, for each set of views, their numbers in order, four to a word.
var laneLists = func() (lists [1 << stagedViews][2]uint64) {
	for set := 1; set < len(lists); set++ {
		count := 0
		for v := range stagedViews {
			if set>>v&1 != 0 {
				lists[set][count/4] |= uint64(v) << (count % 4 * 16)
				count++
			}
		}
	}
	return lists
}()
