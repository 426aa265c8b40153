package pattern

import (
	"slices"
	"unsafe"
)

// span is what a move does to the order of the tiles: the tile at one place goes
// to another, and those between close up.
type span struct{ from, to int }

func (s span) apply(order []uint8) {
	tile := order[s.from]
	if s.from < s.to {
		copy(order[s.from:], order[s.from+1:s.to+1])
	} else {
		copy(order[s.to+1:], order[s.to:s.from])
	}
	order[s.to] = tile
}

// A shuffle carries a cohort's bitmap across a span. It pairs each word with the
// one word that the move leads to. The bits within a pair are permuted only if
// the move reorders the first four tiles, and the pairs are grouped by how.
type shuffle []wordGroup

type wordGroup struct {
	bits  *bitShuffle // nil if the bits stay in place
	pairs []wordPair
}

type wordPair struct{ target, source uint32 }

// bitShuffle permutes the bits of a word, one byte at a time.
type bitShuffle [wordBytes][256]uint32

// shuffles holds a shuffle for each span that a move can make.
type shuffles [MaxTiles][MaxTiles]shuffle

func newShuffles(tiles, width int) *shuffles {
	all := new(shuffles)
	bitShuffles := map[span]*bitShuffle{}
	for from := range tiles {
		for to := max(0, from-width+1); to < min(tiles, from+width); to++ {
			if from != to {
				all[from][to] = newShuffle(tiles, span{from, to}, bitShuffles)
			}
		}
	}
	return all
}

func newShuffle(tiles int, move span, bitShuffles map[span]*bitShuffle) shuffle {
	var groups shuffle
	order := make([]uint8, tiles)
	for first := 0; first < factorial(tiles); first += wordBits {
		unrank(first, order)
		// In a word's first order the low tiles ascend, so each one's number is its place among them.
		moved := order[move.from]
		move.apply(order)
		var permuted *bitShuffle
		if inner := (span{int(moved), lowTilesIn(order[:move.to])}); moved < wordTiles && inner.from != inner.to {
			if bitShuffles[inner] == nil {
				bitShuffles[inner] = newBitShuffle(min(tiles, wordTiles), inner)
			}
			permuted = bitShuffles[inner]
		}
		i := slices.IndexFunc(groups, func(g wordGroup) bool { return g.bits == permuted })
		if i < 0 {
			i, groups = len(groups), append(groups, wordGroup{bits: permuted})
		}
		groups[i].pairs = append(groups[i].pairs, wordPair{uint32(first / wordBits), uint32(Rank(order) / wordBits)})
	}
	return groups
}

func lowTilesIn(order []uint8) (count int) {
	for _, tile := range order {
		if tile < wordTiles {
			count++
		}
	}
	return count
}

func newBitShuffle(tiles int, move span) *bitShuffle {
	table := new(bitShuffle)
	order := make([]uint8, tiles)
	for target := range factorial(tiles) {
		unrank(target, order)
		move.apply(order)
		source := Rank(order)
		for value := range 256 {
			table[source/8][value] |= uint32(value>>(source%8)&1) << target
		}
	}
	return table
}

// pull sets in target the bit of each order that the move takes to a bit set in source.
func (s shuffle) pull(target, source bitmap) {
	if s == nil {
		target.add(source)
		return
	}
	// Bounds checks would be a third of the work. Every pair lies within a cohort.
	to, from := unsafe.Pointer(&target[0]), unsafe.Pointer(&source[0])
	word := func(words unsafe.Pointer, i uint32) *uint32 { return (*uint32)(unsafe.Add(words, 4*uintptr(i))) }
	for _, group := range s {
		if table := group.bits; table == nil {
			for _, pair := range group.pairs {
				*word(to, pair.target) |= *word(from, pair.source)
			}
		} else {
			for _, pair := range group.pairs {
				bits := *word(from, pair.source)
				*word(to, pair.target) |= table[0][uint8(bits)] | table[1][uint8(bits>>8)] | table[2][uint8(bits>>16)]
			}
		}
	}
}
