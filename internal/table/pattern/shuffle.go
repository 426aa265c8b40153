package pattern

import (
	"cmp"
	"slices"
	"unsafe"

	"taquin/internal/grid"
)

// span is what a move does to the order of the tiles: the tile at one place goes
// to another, and those between close up.
type span struct{ from, to int }

// spanOf returns the span of the tile that slides between two cells, when the tiles lie on a set.
func spanOf(set grid.Set, from, to int) span {
	return span{set.Below(from), (set &^ (1 << from)).Below(to)}
}

func (s span) number() int { return s.from*MaxTiles + s.to }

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
type shuffle struct {
	groups []wordGroup
	// routes has the same pairs, by their sources.
	routes []route
	// tables has each group's, or one that leaves the bits in place.
	tables [8]*bitShuffle
	// unmoved says that every word and bit stays in place.
	unmoved bool
}

// route holds a target in its low three bytes, and the number of its group above them.
type route uint32

type wordGroup struct {
	bits *bitShuffle // nil if the bits stay in place
	// Pairs that follow one another in both bitmaps make a run, and the rest are single.
	runs    []wordRun
	singles []wordPair
}

type wordPair struct{ target, source uint32 }

// wordRun is an even number of pairs.
type wordRun struct {
	wordPair
	length uint32
}

// shortestRun is the length from which a run is quicker than its pairs.
const shortestRun = 4

// addPairs takes all of a group's pairs, in ascending order of their targets.
func (g *wordGroup) addPairs(pairs []wordPair) {
	for len(pairs) > 0 {
		first, length := pairs[0], uint32(1)
		for int(length) < len(pairs) && pairs[length] == (wordPair{first.target + length, first.source + length}) {
			length++
		}
		if length >= shortestRun {
			length &^= 1
			g.runs = append(g.runs, wordRun{first, length})
		} else {
			g.singles = append(g.singles, pairs[:length]...)
		}
		pairs = pairs[length:]
	}
}

// bitShuffle permutes the bits of a word, one byte at a time.
type bitShuffle [wordBytes][256]uint32

// shuffles holds a shuffle for each span that a move can make, by its number.
type shuffles [1 << spanBits]*shuffle

func newShuffles(tiles, width int, layout wordLayout) *shuffles {
	all := new(shuffles)
	bitShuffles := map[span]*bitShuffle{{}: newBitShuffle(wordTiles, span{})}
	unmoved := newShuffle(tiles, span{}, layout, bitShuffles)
	for from := range tiles {
		for to := max(0, from-width+1); to < min(tiles, from+width); to++ {
			move := span{from, to}
			all[move.number()] = unmoved
			if from != to {
				all[move.number()] = newShuffle(tiles, move, layout, bitShuffles)
			}
		}
	}
	return all
}

func newShuffle(tiles int, move span, layout wordLayout, bitShuffles map[span]*bitShuffle) *shuffle {
	s := &shuffle{routes: make([]route, len(layout.firstRank)), unmoved: move.from == move.to}
	var pairs [][]wordPair
	order := make([]uint8, tiles)
	for target, first := range layout.firstRank {
		unrank(int(first), order)
		// In a word's first order the low tiles ascend, so each one's number is its place among them.
		moved := order[move.from]
		move.apply(order)
		var permuted *bitShuffle
		inner := span{int(moved), lowTilesIn(order[:move.to])}
		if moved < wordTiles && inner.from != inner.to {
			if bitShuffles[inner] == nil {
				bitShuffles[inner] = newBitShuffle(min(tiles, wordTiles), inner)
			}
			permuted = bitShuffles[inner]
		}
		i := slices.IndexFunc(s.groups, func(g wordGroup) bool { return g.bits == permuted })
		if i < 0 {
			i, s.groups, pairs = len(pairs), append(s.groups, wordGroup{bits: permuted}), append(pairs, nil)
		}
		source := layout.wordOf[Rank(order)/wordBits]
		pairs[i] = append(pairs[i], wordPair{uint32(target), source})
		s.routes[source] = route(i<<24 | target)
	}
	for i := range s.groups {
		s.groups[i].addPairs(pairs[i])
		s.tables[i] = cmp.Or(s.groups[i].bits, bitShuffles[span{}])
	}
	return s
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
		table[source/8][1<<(source%8)] = 1 << target
	}
	for i := range table {
		for value := range 256 {
			table[i][value] = table[i][value&-value] | table[i][value&(value-1)]
		}
	}
	return table
}

// pull sets in target the bit of each order that the move takes to a bit set in source.
func (s *shuffle) pull(target, source bitmap) {
	switch {
	case len(source) > fewWords:
		s.pullGroups(target, source)
	case s.unmoved:
		to := target.doubles()
		for i, double := range source.doubles()[:len(to)] {
			to[i] |= double
		}
	default:
		for i, bits := range source[:len(s.routes)] {
			s.carry(target, s.routes[i], bits)
		}
	}
}

// fewWords is the length up to which one loop over all words beats several short ones, whose ends are mispredicted.
const fewWords = 32

func (s *shuffle) pullGroups(target, source bitmap) {
	// The pairs jump about in source, so the processor cannot foresee their reads.
	prefetch(&source[0], len(source))
	// Bounds checks would be a third of the work. Every pair lies within a cohort.
	to, from := unsafe.Pointer(&target[0]), unsafe.Pointer(&source[0])
	word := func(words unsafe.Pointer, i uint32) *uint32 { return (*uint32)(unsafe.Add(words, 4*uintptr(i))) }
	for i := range s.groups {
		group := &s.groups[i]
		table := group.bits
		if table == nil {
			addRuns(target, source, group.runs)
			for _, pair := range group.singles {
				*word(to, pair.target) |= *word(from, pair.source)
			}
			continue
		}
		for _, run := range group.runs {
			to, from := unsafe.Pointer(word(to, run.target)), unsafe.Pointer(word(from, run.source))
			for i := uint32(0); i < run.length; i += 2 {
				*word(to, i) |= table.apply(*word(from, i))
				*word(to, i+1) |= table.apply(*word(from, i+1))
			}
		}
		for _, pair := range group.singles {
			*word(to, pair.target) |= table.apply(*word(from, pair.source))
		}
	}
}

// pullFew is pull for a source of which only the listed words matter.
func (s *shuffle) pullFew(target bitmap, source []listedWord) {
	for _, word := range source {
		s.carry(target, s.routes[word.number], word.bits)
	}
}

func (s *shuffle) carry(target bitmap, r route, bits uint32) {
	target[r&(1<<24-1)] |= s.tables[r>>24&7].apply(bits)
}

func (s *bitShuffle) apply(bits uint32) uint32 {
	return s[0][uint8(bits)] | s[1][uint8(bits>>8)] | s[2][uint8(bits>>16)]
}
