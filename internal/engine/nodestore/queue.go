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
	// queueGrowth is the bytes that are not yet charged.
	queueGrowth int64
}

// bucket is a list through the nodes' links.
type bucket struct{ front, back ID }

func (q *queue) bucket(priority, rank int) *bucket {
	if priority >= len(q.buckets) {
		q.buckets = extend(q.buckets, priority+1, &q.queueGrowth)
	}
	row := &q.buckets[priority]
	if rank >= len(*row) {
		*row = extend(*row, rank+1, &q.queueGrowth)
	}
	q.least = min(q.least, priority)
	return &(*row)[rank]
}

func extend[T any](s []T, length int, bytes *int64) []T {
	if length <= cap(s) {
		return s[:length]
	}
	longer := make([]T, length, 2*length)
	copy(longer, s)
	*bytes += int64(cap(longer)-cap(s)) * int64(unsafe.Sizeof(longer[0]))
	return longer
}

// PushFront queues a node before its equals.
func (s *Store) PushFront(id ID, priority, rank int) {
	if s.widened {
		s.PushExact(id, float64(priority), rank, true)
		return
	}
	b := s.bucket(priority, rank)
	if b.front == None {
		b.back = id
	}
	*s.link(id), b.front = b.front, id
}

// PushBack queues a node after its equals.
func (s *Store) PushBack(id ID, priority, rank int) {
	if s.widened {
		s.PushExact(id, float64(priority), rank, false)
		return
	}
	b := s.bucket(priority, rank)
	if b.front == None {
		b.front = id
	} else {
		*s.link(b.back) = id
	}
	*s.link(id), b.back = None, id
}

// Pop takes the first node that is still [Open] off the queue, or returns None.
func (s *Store) Pop() (id ID, priority int) {
	for ; s.least < len(s.buckets); s.least++ {
		row := &s.buckets[s.least]
		for len(*row) > 0 {
			b := &(*row)[len(*row)-1]
			id = b.front
			if id == None {
				*row = (*row)[:len(*row)-1]
				continue
			}
			b.front = *s.link(id)
			if s.Node(id).State() == Open {
				return id, s.least
			}
		}
	}
	id, priority = s.firstInHeap()
	if id != None {
		s.heap.dropFirst()
	}
	return id, priority
}

// Peek returns what [Store.Pop] would, and leaves it in the queue.
func (s *Store) Peek() (id ID, priority int) {
	if len(s.heap.entries) > 0 {
		return s.firstInHeap()
	}
	id, priority = s.Pop()
	if id != None {
		s.PushFront(id, priority, len(s.buckets[priority])-1)
	}
	return id, priority
}

// ClearQueue empties the queue, and leaves the nodes as they are.
func (s *Store) ClearQueue() {
	for i, row := range s.buckets {
		clear(row)
		s.buckets[i] = row[:0]
	}
	s.heap.entries = s.heap.entries[:0]
}
