package nodestore

import "unsafe"

// heap is OPEN for priorities that are not whole. It gives out nodes in the order
// of [queue]. A search uses one of the two.
type heap struct {
	entries []heapEntry
	pushed  int64
}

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
	i, room := len(h.entries), cap(h.entries)
	h.entries = append(h.entries, entry)
	s.queueGrowth += int64(cap(h.entries)-room) * int64(unsafe.Sizeof(entry))
	for ; i > 0 && entry.before(&h.entries[(i-1)/2]); i = (i - 1) / 2 {
		h.entries[i] = h.entries[(i-1)/2]
	}
	h.entries[i] = entry
}

func (s *Store) firstInHeap(take bool) (id ID, priority int) {
	for h := &s.heap; len(h.entries) > 0; h.dropFirst() {
		first := h.entries[0]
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
	last := len(h.entries) - 1
	entry, i := h.entries[last], 0
	for child := 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h.entries[child+1].before(&h.entries[child]) {
			child++
		}
		if !h.entries[child].before(&entry) {
			break
		}
		h.entries[i] = h.entries[child]
	}
	h.entries[i] = entry
	h.entries = h.entries[:last]
}
