package nodestore

import (
	"math"
	"sync"

	"taquin/internal/machine"
	"taquin/internal/text"
)

// leaseBytes is how much a store takes from the shared budget at a time. The
// first lease is free, so that a small search never asks the system anything.
const leaseBytes = 4 << 20

// Exhausted reports that a store may not grow.
type Exhausted struct {
	Limit int64
	// Shared reports that the limit is a part of the free memory, not the store's own.
	Shared bool
}

func (e *Exhausted) Error() string {
	limit := text.Bytes(e.Limit)
	if e.Shared {
		return "the memory limit was reached: what is free allows " + limit + " for the searches that run at once"
	}
	return "the memory limit of " + limit + " was reached"
}

// Pool reuses stores, and keeps those in use within the free memory. The zero
// Pool is ready, and is safe for concurrent use.
type Pool struct {
	spare sync.Pool
	// freeMemory replaces machine.FreeMemory in tests.
	freeMemory func() (int64, error)

	mutex  sync.Mutex
	leased int64
	// available is the least that leased and free memory have added up to since
	// leased was last 0. It falls when other programs grow.
	available int64
}

// Get returns an empty store for the boards of some tiles. It may take maxBytes, within nine
// tenths of the free memory. If maxBytes is 0, it shares half of the free memory with the others.
func (p *Pool) Get(tiles []uint8, memoSize int, maxBytes int64) *Store {
	s, ok := p.spare.Get().(*Store)
	if !ok {
		s = new(Store)
	}
	*s = Store{
		Codec:   newCodec(tiles),
		table:   table{block: s.block},
		account: account{pool: p, maxBytes: maxBytes},
		pages:   s.pages, extras: s.extras,
		memoSize: memoSize, extraSize: memoSize,
		next: None + 1,
	}
	if s.wide() {
		s.extraSize += 8
	}
	return s
}

// Release ends the use of a store.
func (s *Store) Release() {
	pool, leased := s.pool, s.leased
	s.shrink()
	pool.spare.Put(s)
	if leased > 0 {
		pool.mutex.Lock()
		defer pool.mutex.Unlock()
		pool.leased -= leased
	}
}

func (p *Pool) lease(bytes int64, tenths int64) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	freeMemory := p.freeMemory
	if freeMemory == nil {
		freeMemory = machine.FreeMemory
	}
	free, err := freeMemory()
	if err != nil {
		return err
	}
	if p.leased == 0 {
		p.available = math.MaxInt64
	}
	p.available = min(p.available, free+p.leased)
	limit := p.available / 10 * tenths
	if p.leased+bytes > limit {
		return &Exhausted{Limit: limit, Shared: true}
	}
	p.leased += bytes
	return nil
}

// account is one store's use of memory.
type account struct {
	pool                   *Pool
	maxBytes, used, leased int64
	// uncharged is charged with the next page of nodes.
	uncharged int64
	// Halved says that another store has half of maxBytes.
	Halved bool
}

// Count adds to the store's memory some bytes that have been taken for its search.
func (a *account) Count(bytes int64) { a.uncharged += bytes }

func (a *account) charge(bytes int64) error {
	tenths := int64(5)
	if a.maxBytes > 0 {
		if a.used+bytes > a.maxBytes || a.Halved && a.used+bytes > a.maxBytes/2 {
			return &Exhausted{Limit: a.maxBytes}
		}
		tenths = 9
	}
	lack := a.used + bytes - a.leased - leaseBytes
	if lack > 0 {
		lack = max(lack, leaseBytes)
		if err := a.pool.lease(lack, tenths); err != nil {
			return err
		}
		a.leased += lack
	}
	a.used += bytes
	return nil
}
