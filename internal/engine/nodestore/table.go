package nodestore

import (
	"encoding/binary"
	"math/bits"

	"taquin/internal/machine"
)

const (
	minSlots = 4096
	maxSlots = 1 << 32
)

// table is a hash table with linear probing. A slot holds an ID in its low bits.
// The bits that IDs do not need hold part of the hash, so that a probe seldom
// reads a node in vain.
type table struct {
	// block holds the slots. It may be larger, if an earlier search left it.
	block  *machine.Block
	slots  []uint32
	mask   uint32 // len(slots) - 1, which also covers every ID
	shift  uint8  // leaves the bits of a hash that choose the slot
	warmed uint32 // keeps the reads of Warm from being optimised away
}

func (t *table) locate(k Key) (home, tag uint32) {
	hash := k.hash()
	return uint32(hash >> (t.shift & 63)), uint32(hash) &^ t.mask
}

// Warm reads the slots of several keys at once, so that their cache misses overlap.
func (t *table) Warm(keys []Key) {
	sum := t.warmed
	for _, k := range keys {
		home, _ := t.locate(k)
		sum += t.slots[home]
	}
	t.warmed = sum
}

// Place is where a key is, or would be, in the table.
type Place struct {
	slot *uint32
	tag  uint32
}

// Find returns the node of a board, or None. The place holds until the next Add or Reserve.
func (s *Store) Find(k Key) (ID, Place) {
	i, tag := s.locate(k)
	for ; ; i = (i + 1) & s.mask {
		slot := &s.slots[i]
		if *slot == 0 {
			return None, Place{slot, tag}
		}
		id := *slot ^ tag
		if id <= s.mask && s.Key(ID(id)) == k {
			return ID(id), Place{slot, tag}
		}
	}
}

// Add stores a new node for a board, which Find returns from now on. The caller
// fills it in.
func (s *Store) Add(k Key, at Place) ID {
	id := s.next
	s.next++
	*at.slot = at.tag | uint32(id)
	s.Node(id).low = k.low
	if s.wide() {
		binary.LittleEndian.PutUint64(s.extra(id)[s.memoSize:], k.high)
	}
	return id
}

// resize gives the table so many empty slots. It frees the old ones first.
func (t *table) resize(slots int) error {
	if t.block != nil && len(t.block.Bytes) >= 4*slots {
		clear(t.block.Bytes[:4*slots])
	} else {
		t.free()
		var err error
		t.block, err = machine.Allocate(4 * slots)
		if err != nil {
			return err
		}
	}
	t.slots = machine.SliceOf[uint32](t.block)[:slots]
	t.mask = uint32(slots - 1)
	t.shift = uint8(64 - bits.TrailingZeros(uint(slots)))
	return nil
}

func (t *table) free() {
	if t.block != nil {
		t.block.Free()
	}
	*t = table{}
}

// growTable doubles the table, and fills it again from the nodes.
func (s *Store) growTable(poll func() error) error {
	slots := max(2*len(s.slots), minSlots)
	if uint64(slots) > maxSlots {
		return &Exhausted{Limit: s.used}
	}
	if err := s.charge(4 * int64(slots-len(s.slots))); err != nil {
		return err
	}
	if err := s.resize(slots); err != nil {
		return err
	}

	const batch = 32
	var keys [batch]Key
	for first := None + 1; first < s.next; first += batch {
		if first%(1024*batch) == 1 {
			if err := poll(); err != nil {
				return err
			}
		}
		keys := keys[:min(batch, s.next-first)]
		for i := range keys {
			keys[i] = s.Key(first + ID(i))
		}
		s.Warm(keys)
		for i, k := range keys {
			id := first + ID(i)
			if s.Node(id).State() != Replaced {
				s.enter(k, id)
			}
		}
	}
	return nil
}

// enter puts in a key that is known to be absent.
func (t *table) enter(k Key, id ID) {
	i, tag := t.locate(k)
	for t.slots[i] != 0 {
		i = (i + 1) & t.mask
	}
	t.slots[i] = tag | uint32(id)
}
