package pattern

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A word holds one bit for each order of the first wordTiles tiles.
const (
	wordTiles = 4
	wordBits  = 24
	wordBytes = wordBits / 8
)

// bitmap has a bit for each rank of one cohort. Its words are even in number, so
// that they can be taken two at a time.
type bitmap []uint32

func wordsOf(id ID) int { return (max(1, factorial(id.Tiles())/wordBits) + 1) &^ 1 }

func (b bitmap) doubles() []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/2)
}

// add sets the bits that are set in other.
func (b bitmap) add(other bitmap) {
	target, source := b.doubles(), other.doubles()
	for ; len(target) >= 4 && len(source) >= 4; target, source = target[4:], source[4:] {
		target[0] |= source[0]
		target[1] |= source[1]
		target[2] |= source[2]
		target[3] |= source[3]
	}
	for i := range target {
		target[i] |= source[i]
	}
}

// keepFresh adds b to seen, leaves in b only what was new, and counts that.
func (b bitmap) keepFresh(seen bitmap) (fresh int) {
	gained := b.doubles()
	known := seen.doubles()[:len(gained)]
	for i, double := range gained {
		old := known[i]
		gained[i], known[i] = double&^old, double|old
		fresh += bits.OnesCount64(double &^ old)
	}
	return fresh
}

// pack sets b's bits in data, which has wordBytes for each word.
func (b bitmap) pack(data []byte) {
	for ; len(b) >= 2 && len(data) >= 2*wordBytes; b, data = b[2:], data[2*wordBytes:] {
		binary.LittleEndian.PutUint32(data, binary.LittleEndian.Uint32(data)|b[0]|b[1]<<wordBits)
		binary.LittleEndian.PutUint16(data[4:], binary.LittleEndian.Uint16(data[4:])|uint16(b[1]>>8))
	}
}
