package nodestore

import "unsafe"

// heap is OPEN for priorities that are not whole. It gives out nodes in the order
// of [queue]. A search uses one of the two.
type heap struct {
	// pages never move: a growing slice would leave garbage of several times its size.
	pages  []*heapPage
	length int
	pushed int64
}

type heapPage [entriesPerPage]heapEntry

const (
	entriesPerPage = 1024
	heapPageBytes  = int64(unsafe.Sizeof(heapPage{}))
)

func (h *heap) at(i int) *heapEntry { return &h.pages[uint(i)/entriesPerPage][uint(i)%entriesPerPage] }

type heapEntry struct {
	priority float64
	turn     int64
	rank     uint32
	id       ID
}

func (a *heapEntry) before(b *heapEntry) bool {
	if a.priority != b.priority {
		return a.priority < b.priority
	}
	return a.rank > b.rank || a.rank == b.rank && a.turn < b.turn
}

// PushExact queues a node whose priority may be a fraction, before its equals or after them.
// [Store.Pop] gives the priority rounded down.
func (s *Store) PushExact(id ID, priority float64, rank int, front bool) {
	h := &s.heap
	h.pushed++
	entry := heapEntry{priority, h.pushed, uint32(rank), id}
	if front {
		entry.turn = -entry.turn
	}
	if h.length == len(h.pages)*entriesPerPage {
		h.pages = append(h.pages, new(heapPage))
		s.Count(heapPageBytes)
	}
	i := h.length
	h.length++
	for ; i > 0 && entry.before(h.at((i-1)/2)); i = (i - 1) / 2 {
		*h.at(i) = *h.at((i - 1) / 2)
	}
	*h.at(i) = entry
}

func (s *Store) firstInHeap(take bool) (id ID, priority int) {
	for h := &s.heap; h.length > 0; h.dropFirst() {
		first := *h.at(0)
		if s.Node(first.id).State() == Open {
			if take {
				h.dropFirst()
			}
			return first.id, int(min(first.priority, 1<<53))
		}
	}
	return None, 0
}

func (h *heap) dropFirst() {
	h.length--
	entry, hole := *h.at(h.length), h.at(0)
	for child := 1; child < h.length; child = 2*child + 1 {
		least := h.at(child)
		if child+1 < h.length && h.at(child+1).before(least) {
			child++
			least = h.at(child)
		}
		if !least.before(&entry) {
			break
		}
		*hole, hole = *least, least
	}
	*hole = entry
}
