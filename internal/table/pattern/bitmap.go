package pattern

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

// A word holds one bit for each order of the first wordTiles tiles.
const (
	wordTiles = 4
	wordBits  = 24
	wordBytes = wordBits / 8
)

// bitmap has a bit for each rank of one cohort, in the words of a [wordLayout]. They
// are even in number, so that they can be taken two at a time.
type bitmap []uint32

func wordsOf(tiles int) int { return (max(1, factorial(tiles)/wordBits) + 1) &^ 1 }

// wordLayout orders a bitmap's words by the places of the high tiles, which are those
// past wordTiles, and only then by their order. Unless a move reorders the high tiles,
// it then maps long runs of words onto runs.
type wordLayout struct {
	firstRank []uint32 // of each word
	wordOf    []uint32 // of each rank/wordBits
}

func newWordLayout(tiles int) wordLayout {
	words := max(1, factorial(tiles)/wordBits)
	layout := wordLayout{make([]uint32, words), make([]uint32, words)}
	keys, order := make([]uint64, words), make([]uint8, tiles)
	for i := range keys {
		layout.firstRank[i] = uint32(i * wordBits)
		unrank(i*wordBits, order)
		var places, highTiles uint64
		for place, tile := range order {
			if tile >= wordTiles {
				places, highTiles = places|1<<place, highTiles<<4|uint64(tile)
			}
		}
		keys[i] = places<<(4*MaxTiles) | highTiles
	}
	slices.SortFunc(layout.firstRank, func(a, b uint32) int { return cmp.Compare(keys[a/wordBits], keys[b/wordBits]) })
	for word, rank := range layout.firstRank {
		layout.wordOf[rank/wordBits] = uint32(word)
	}
	return layout
}

// rank returns the rank of a bit, counting wordBits to a word.
func (l wordLayout) rank(bit int) int { return int(l.firstRank[bit/wordBits]) + bit%wordBits }

func (b bitmap) doubles() []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/2)
}

// listedWord is a word of a bitmap that is not zero.
type listedWord struct{ number, bits uint32 }

// list puts b's words that are not zero in room, and counts them. If they are too many, it gives 0.
func (b bitmap) list(room []listedWord) (count int) {
	for i, double := range b.doubles() {
		if double == 0 {
			continue
		}
		for number := 2 * i; number < 2*i+2; number++ {
			if count == len(room) {
				return 0
			}
			room[count] = listedWord{uint32(number), b[number]}
			if b[number] != 0 {
				count++
			}
		}
	}
	return count
}

// addRunsPortable sets the bits in the runs of target that are set in those of source.
func addRunsPortable(target, source bitmap, runs []wordRun) {
	for _, run := range runs {
		to, from := target[run.target:][:run.length].doubles(), source[run.source:][:run.length].doubles()
		for ; len(to) >= 4 && len(from) >= 4; to, from = to[4:], from[4:] {
			to[0] |= from[0]
			to[1] |= from[1]
			to[2] |= from[2]
			to[3] |= from[3]
		}
		for i := range to {
			to[i] |= from[i]
		}
	}
}

// keepFreshPortable adds b to seen, leaves in b only what was new, and counts that.
func keepFreshPortable(b, seen bitmap) (fresh int) {
	gained := b.doubles()
	known := seen.doubles()[:len(gained)]
	for i, double := range gained {
		old := known[i]
		gained[i], known[i] = double&^old, double|old
		fresh += bits.OnesCount64(double &^ old)
	}
	return fresh
}

// packPortable sets b's bits in data, which has wordBytes for each word.
func packPortable(b bitmap, data []byte) {
	for ; len(b) >= 2 && len(data) >= 2*wordBytes; b, data = b[2:], data[2*wordBytes:] {
		binary.LittleEndian.PutUint32(data, binary.LittleEndian.Uint32(data)|b[0]|b[1]<<wordBits)
		binary.LittleEndian.PutUint16(data[4:], binary.LittleEndian.Uint16(data[4:])|uint16(b[1]>>8))
	}
}
