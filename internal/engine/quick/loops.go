package quick

import (
	"math/bits"

	"taquin/puzzle"
)

// withoutLoops returns a copy of the field's path that meets no board twice, and
// so has no moves that cancel. Boards are told apart by a 64-bit hash.
func (f *field) withoutLoops() puzzle.Path {
	moves := f.path
	f.rewind(0)
	short := make(puzzle.Path, 0, len(moves))
	// hashes[i] is the board after i moves of short. The table finds i+1 by
	// linear probing; an entry that a cut has made stale matches nothing wrongly.
	hashes := append(make([]uint64, 0, len(moves)+1), 0)
	table := make([]int32, 2<<bits.Len(uint(len(moves))))
	table[0] = 1
	for _, m := range moves {
		to := f.blank
		f.slide(m)
		hash := hashes[len(short)] + tileKey(f.tile[to])*(spotKey(to)-spotKey(f.blank))
		for slot := hash; ; slot++ {
			entry := &table[slot&uint64(len(table)-1)]
			if *entry == 0 {
				short, hashes = append(short, m), append(hashes, hash)
				*entry = int32(len(hashes))
				break
			}
			i := int(*entry) - 1
			if i < len(hashes) && hashes[i] == hash {
				short, hashes = short[:i], hashes[:i+1]
				break
			}
		}
	}
	f.path = moves
	return short
}
