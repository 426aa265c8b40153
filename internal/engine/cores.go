package engine

import (
	"sync"
	"sync/atomic"
)

// Cores lets the searches that run at once share a number of threads: each has
// one, and a hard one borrows those that are idle.
type Cores struct {
	idle atomic.Int64
}

// NewCores returns a pool of n threads.
func NewCores(n int) *Cores {
	c := new(Cores)
	c.idle.Store(int64(n))
	return c
}

// Enter counts the caller's own thread as busy, even if none is idle.
func (c *Cores) Enter() { c.idle.Add(-1) }

// Leave undoes Enter.
func (c *Cores) Leave() { c.idle.Add(1) }

// Go runs work on the caller's thread and on up to so many idle ones, and waits for all.
func (c *Cores) Go(helpers int, work func()) {
	var group sync.WaitGroup
	for ; helpers > 0 && c.Borrow(); helpers-- {
		group.Go(func() {
			defer c.Leave()
			work()
		})
	}
	work()
	group.Wait()
}

// Borrow takes an idle thread, which Leave gives back.
func (c *Cores) Borrow() bool {
	if c == nil {
		return false
	}
	for idle := c.idle.Load(); idle > 0; idle = c.idle.Load() {
		if c.idle.CompareAndSwap(idle, idle-1) {
			return true
		}
	}
	return false
}
