package ida

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"taquin/internal/engine"
	"taquin/puzzle"
)

// Sweep is a depth-first search, under one bound, below a range of roots. Threads
// take the roots in chunks. What a chunk finds counts only when all earlier chunks
// have finished, which is why the outcome is the same on any number of threads.
//
// A Sweep is plain data. After [Search.Export] it can be encoded, and go on in any
// search of the same board and settings whose opening is over.
type Sweep struct {
	Bound int
	// The roots from Next up to End have not been begun.
	Next, End int
	// Done is the outcome of the chunks before the first of Chunks.
	Done Tally
	// Chunks are begun and unfinished, in the order of their roots.
	Chunks []*Chunk

	tallest int
}

// Tally is the outcome of some chunks.
type Tally struct {
	Count
	Found []puzzle.Path
}

func (t *Tally) add(other Tally) {
	t.Count.add(other.Count)
	t.Found = append(t.Found, other.Found...)
}

// Chunk is a run of roots that one thread searches at a time.
type Chunk struct {
	First int
	// Own is its outcome so far, and After that of the finished chunks up to the next unfinished one.
	Own, After Tally
	// Paths is the stack in portable form, as of the last [Search.Export].
	Paths []byte

	stack   []byte // of nodes, while no thread has the chunk
	end     int    // of the roots that are still to be put on the stack
	running bool
}

// Total returns the work done so far.
func (w *Sweep) Total() Count { return w.tally().Count }

// Solutions returns the solutions found so far.
func (w *Sweep) Solutions() []puzzle.Path { return w.tally().Found }

func (w *Sweep) tally() Tally {
	total := Tally{w.Done.Count, slices.Clip(w.Done.Found)}
	for _, c := range w.Chunks {
		total.add(c.Own)
		total.add(c.After)
	}
	return total
}

// Finished reports whether nothing is left to search.
func (w *Sweep) Finished() bool { return w.Next >= w.End && len(w.Chunks) == 0 }

// slice is how long threads work before they all pause, so that the sweep can be
// saved and idle cores can be lent or taken back.
const slice = 25 * time.Millisecond

// sweeper is what the threads of one sweep share.
type sweeper struct {
	search    *Search
	poll      func(generated uint64) error
	generated atomic.Uint64
	// cutOff is the first root that is no longer needed, as earlier ones have given enough solutions.
	cutOff   atomic.Int64
	deadline time.Time

	mutex sync.Mutex
	sweep *Sweep
	err   error
}

// RunSweep goes on with a sweep until it is finished, has the solutions that the
// job wants, or poll or pause returns an error; see [Job] for those, of which
// pause may be nil. After the opening, several sweeps may run at once.
func (s *Search) RunSweep(sweep *Sweep, cores *engine.Cores, poll func(generated uint64) error, pause func() error) error {
	defer runtime.KeepAlive(s)
	r := &sweeper{search: s, sweep: sweep, poll: poll}
	r.generated.Store(sweep.Total().Generated)
	r.cutOff.Store(math.MaxInt64)
	for !sweep.Finished() && r.err == nil {
		r.deadline = time.Now().Add(slice)
		var helpers sync.WaitGroup
		for spare := sweep.End - sweep.Next + len(sweep.Chunks) - 1; spare > 0 && cores.Borrow(); spare-- {
			helpers.Go(func() {
				defer cores.Leave()
				r.work()
			})
		}
		r.work()
		helpers.Wait()
		r.dropNeedless()
		if r.err == nil && pause != nil && !sweep.Finished() {
			r.err = pause()
		}
	}
	return r.err
}

func (r *sweeper) work() {
	w := r.search.engine.takeWorker()
	defer r.search.engine.workers.Put(w)
	for c := r.claim(); c != nil; c = r.claim() {
		finished, err := w.run(r, c)
		r.release(c, finished, w.tallest, err)
		if !finished {
			return
		}
	}
}

// claim returns the earliest chunk that no thread has.
func (r *sweeper) claim() *Chunk {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.err != nil {
		return nil
	}
	for _, c := range r.sweep.Chunks {
		if !c.running && r.needs(c.First) {
			c.running = true
			return c
		}
	}
	if r.sweep.Next >= r.sweep.End || !r.needs(r.sweep.Next) {
		return nil
	}
	c := &Chunk{First: r.sweep.Next, end: r.search.chunkEnd(r.sweep), running: true}
	r.sweep.Next, r.sweep.Chunks = c.end, append(r.sweep.Chunks, c)
	return c
}

func (r *sweeper) needs(root int) bool { return int64(root) < r.cutOff.Load() }

// maxChunkRoots bounds the roots that are put on a stack at once.
const maxChunkRoots = 512

// chunkEnd takes enough roots for some thousands of nodes, so that batches are full.
func (s *Search) chunkEnd(sweep *Sweep) int {
	const growth, nodesWanted = 6, 16 << 10
	weight := nodesWanted / math.Pow(growth, float64(sweep.Bound-s.weighed)/2)
	end := sweep.Next
	for weight > 0 && end < min(sweep.End, sweep.Next+maxChunkRoots) {
		weight -= float64(s.roots[end].weight + 1)
		end++
	}
	return end
}

func (r *sweeper) release(c *Chunk, finished bool, tallest int, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	sweep := r.sweep
	c.running, sweep.tallest = false, max(sweep.tallest, tallest)
	if r.err == nil {
		r.err = err
	}
	if !finished || !r.needs(c.First) {
		return
	}
	i := slices.Index(sweep.Chunks, c)
	into := &sweep.Done
	if i > 0 {
		into = &sweep.Chunks[i-1].After
	}
	wanted := r.search.job.Solutions
	into.add(c.Own)
	if len(into.Found) < wanted {
		into.add(c.After)
	}
	sweep.Chunks = slices.Delete(sweep.Chunks, i, i+1)
	if len(into.Found) >= wanted {
		r.cutOff.Store(int64(c.First))
	}
}

// dropNeedless forgets the chunks after those that gave enough solutions.
func (r *sweeper) dropNeedless() {
	r.sweep.Chunks = slices.DeleteFunc(r.sweep.Chunks, func(c *Chunk) bool { return !r.needs(c.First) })
	if !r.needs(r.sweep.Next) {
		r.sweep.End = r.sweep.Next
	}
}
