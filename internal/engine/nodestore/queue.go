package nodestore

import "unsafe"

// queue is OPEN, as a two-level bucket queue (Burns, Hatem, Leighton and Ruml,
// "Implementing fast heuristic search code", 2012). It gives out the least
// priority, then the greatest rank, then the front of that bucket.
type queue struct {
	// buckets is indexed by priority and rank. Buckets past a row's length are empty.
	buckets [][]bucket
	// least is no greater than any priority in the queue.
	least int
}

// bucket is a list through the nodes' links.
type bucket struct{ front, back ID }

func extend[T any](s []T, length int, bytes *int64) []T {
	if length <= cap(s) {
		return s[:length]
	}
	longer := make([]T, length, 2*length)
	copy(longer, s)
	*bytes += int64(cap(longer)-cap(s)) * int64(unsafe.Sizeof(longer[0]))
	return longer
}

// Push queues a node, before its equals or after them.
func (s *Store) Push(id ID, priority, rank int, front bool) {
	if s.widened {
		s.PushExact(id, float64(priority), rank, front)
		return
	}
	if priority >= len(s.buckets) {
		s.buckets = extend(s.buckets, priority+1, &s.uncharged)
	}
	row := &s.buckets[priority]
	if rank >= len(*row) {
		*row = extend(*row, rank+1, &s.uncharged)
	}
	s.least = min(s.least, priority)
	b := &(*row)[rank]
	switch {
	case b.front == None:
		*s.link(id), b.front, b.back = None, id, id
	case front:
		*s.link(id), b.front = b.front, id
	default:
		*s.link(id), *s.link(b.back), b.back = None, id, id
	}
}

// Pop takes the first node that is still [Open] off the queue, or returns None.
func (s *Store) Pop() (id ID, priority int) { return s.first(true) }

// Peek returns what [Store.Pop] would, and leaves it in the queue.
func (s *Store) Peek() (id ID, priority int) { return s.first(false) }

func (s *Store) first(take bool) (id ID, priority int) {
	for ; s.least < len(s.buckets); s.least++ {
		for row := &s.buckets[s.least]; len(*row) > 0; {
			b := &(*row)[len(*row)-1]
			id = b.front
			if id == None {
				*row = (*row)[:len(*row)-1]
				continue
			}
			isOpen := s.Node(id).State() == Open
			if take || !isOpen {
				b.front = *s.link(id)
			}
			if isOpen {
				return id, s.least
			}
		}
	}
	return s.firstInHeap(take)
}

// ClearQueue empties the queue, and leaves the nodes as they are.
func (s *Store) ClearQueue() {
	for i, row := range s.buckets {
		clear(row)
		s.buckets[i] = row[:0]
	}
	s.heap.length = 0
}
