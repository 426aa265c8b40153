package engine

import (
	"errors"
	"hash/crc32"
)

// ErrCircling stops a depth-first search that goes round on cheap tiles. Where a dear
// move is still to come, its bound leaves room for a great many cheap ones, and it tries
// every string of them. Only a search that remembers boards can do better.
var ErrCircling = errors.New("the search circles on cheap tiles")

const (
	// SampleEvery is how many expansions a search makes for each board that it shows to [Repeats].
	SampleEvery = 32
	// LongestPath is the number of moves beyond which a search under costs counts as circling.
	LongestPath = 1000

	repeatBits = 1 << 20
)

// Repeats tells from a sample whether a search under costs is circling. Its zero value is ready.
type Repeats struct {
	// seen has a bit for each fingerprint.
	seen           []uint64
	samples, fresh int
}

// Fingerprint returns what [Repeats.Add] needs of a board.
func Fingerprint(tiles []uint8) uint32 { return crc32.ChecksumIEEE(tiles) }

// Add takes one sample. It returns [ErrCircling] once only one in eight has been fresh,
// which at one sample in [SampleEvery] means that the search has expanded its boards some 250 times each.
func (r *Repeats) Add(fingerprint uint32) error {
	if r.seen == nil {
		r.seen = make([]uint64, repeatBits/64)
	}
	word, bit := &r.seen[fingerprint%repeatBits/64], uint64(1)<<(fingerprint%64)
	if *word&bit == 0 {
		*word |= bit
		r.fresh++
		if r.fresh%(repeatBits/4) == 0 {
			clear(r.seen) // or fresh boards would pass for repeats
		}
	}
	r.samples++
	// A short search is left alone.
	if r.samples > max(8*r.fresh, 1024) {
		return ErrCircling
	}
	return nil
}
