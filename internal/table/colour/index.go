package colour

import (
	"slices"
	"unsafe"

	"taquin/internal/grid"
)

// A painted board is one word. Its cells, numbered without the walls, are cut into four chunks, each of which is a
// field of the word: a number whose digits are the colours. So a move adds a colour
// times a difference of units. A 25th cell has no digit, since the others imply it.
//
// Chunks with the same colours in any order form a class, and have a rank within it. Two
// classes join into a class of halves, and two of those into the table. Ranking thus
// takes seven reads of small tables, and no loop.

const fieldBits = 16

// chunkCells returns the length of a chunk. The first is the longest.
func chunkCells(cells, chunk int) int { return (min(cells, grid.MaxCells-1) + 3 - chunk) / 4 }

// Index ranks the painted boards of one table.
type Index struct {
	chunks [4][]chunk // by field
	// halves and whole are indexed by the left class times the right's number of classes, plus the right class.
	halves [2][]joint
	whole  []uint32

	// Unit is the word of colour 1 in each cell.
	Unit [grid.MaxCells]uint64

	// These serve the builders.
	parts    [2]*part
	blocks   []block
	starts   [5]int
	digitsOf [4][]uint64 // a byte a cell
}

// chunk and joint have their class multiplied already, where it is the left one.
type chunk struct {
	class       uint32
	rank, count uint16
}

type joint struct{ class, offset, count uint32 }

// Rank returns the number of a painted board's entry. The word must be one of the table's,
// since checks of bounds would take as long as the rest.
func (x *Index) Rank(word uint64) uint64 {
	a, b := at(x.chunks[0], uint32(uint16(word))), at(x.chunks[1], uint32(word)>>16)
	c, d := at(x.chunks[2], uint32(uint16(word>>32))), at(x.chunks[3], uint32(word>>48))
	left, right := at(x.halves[0], a.class+b.class), at(x.halves[1], c.class+d.class)
	leftRank := left.offset + uint32(a.rank)*uint32(b.count) + uint32(b.rank)
	rightRank := right.offset + uint32(c.rank)*uint32(d.count) + uint32(d.rank)
	return uint64(*at(x.whole, left.class+right.class) + leftRank*right.count + rightRank)
}

func at[T any](s []T, i uint32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), uintptr(i)*unsafe.Sizeof(s[0])))
}

// tally counts the tiles of each colour.
type tally [MaxColours]uint8

func (t tally) plus(other tally) tally {
	for colour, count := range other {
		t[colour] += count
	}
	return t
}

// part is the classes of a chunk or of a half. A class lists its fields in the order of their ranks.
type part struct {
	limit   *[MaxColours]int
	numbers map[tally]int
	tallies []tally
	members [][]uint32
}

// classOf returns the class of a tally, or false if the table has too few tiles for it.
func (p *part) classOf(t tally) (int, bool) {
	if !t.within(p.limit) {
		return 0, false
	}
	if _, known := p.numbers[t]; !known {
		p.numbers[t], p.tallies, p.members = len(p.tallies), append(p.tallies, t), append(p.members, nil)
	}
	return p.numbers[t], true
}

func (t tally) within(limit *[MaxColours]int) bool {
	for colour, count := range t {
		if int(count) > limit[colour] {
			return false
		}
	}
	return true
}

// block is the entries whose halves are of two classes. The right half varies fastest.
type block struct {
	offset      uint64
	left, right []uint32
}

func newIndex(id ID) *Index {
	x := new(Index)
	newPart := func() *part { return &part{limit: &id.Counts, numbers: map[tally]int{}} }
	for half := range x.halves {
		left, right := newPart(), newPart()
		x.addChunk(id, 2*half, left)
		x.addChunk(id, 2*half+1, right)
		x.parts[half] = newPart()
		x.addHalf(half, left, right)
	}
	left, right := x.parts[0], x.parts[1]
	for i := range x.halves[0] {
		x.halves[0][i].class *= uint32(len(right.tallies))
	}
	x.whole = make([]uint32, len(left.tallies)*len(right.tallies))
	var offset uint64
	for i := range x.whole {
		a, b := i/len(right.tallies), i%len(right.tallies)
		if left.tallies[a].plus(right.tallies[b]).within(&id.Counts) {
			x.whole[i] = uint32(offset)
			x.blocks = append(x.blocks, block{offset, left.members[a], right.members[b]})
			offset += uint64(len(left.members[a]) * len(right.members[b]))
		}
	}
	return x
}

func (x *Index) addChunk(id ID, number int, p *part) {
	first, colours, codes := x.starts[number], id.Colours(), 1
	x.starts[number+1] = first + chunkCells(id.free().Len(), number)
	for cell := first; cell < x.starts[number+1]; cell++ {
		x.Unit[cell], codes = uint64(codes)<<(fieldBits*number), codes*colours
	}
	chunks, digitsOf := make([]chunk, codes), make([]uint64, codes)
	for code := range codes {
		var t tally
		for i, rest := 0, code; i < x.starts[number+1]-first; i, rest = i+1, rest/colours {
			t[rest%colours]++
			digitsOf[code] |= uint64(rest%colours) << (8 * i)
		}
		if class, possible := p.classOf(t); possible {
			chunks[code] = chunk{class: uint32(class), rank: uint16(len(p.members[class]))}
			p.members[class] = append(p.members[class], uint32(code))
		}
	}
	for code := range chunks {
		chunks[code].count = uint16(len(p.members[chunks[code].class]))
	}
	x.chunks[number], x.digitsOf[number] = chunks, digitsOf
}

func (x *Index) addHalf(half int, left, right *part) {
	for code := range x.chunks[2*half] {
		x.chunks[2*half][code].class *= uint32(len(right.tallies))
	}
	p, joints := x.parts[half], make([]joint, len(left.tallies)*len(right.tallies))
	for i := range joints {
		a, b := i/len(right.tallies), i%len(right.tallies)
		class, possible := p.classOf(left.tallies[a].plus(right.tallies[b]))
		if !possible {
			continue
		}
		joints[i] = joint{class: uint32(class), offset: uint32(len(p.members[class]))}
		members := slices.Grow(p.members[class], len(left.members[a])*len(right.members[b]))
		for _, low := range left.members[a] {
			for _, high := range right.members[b] {
				members = append(members, low|high<<fieldBits)
			}
		}
		p.members[class] = members
	}
	for i := range joints {
		joints[i].count = uint32(len(p.members[joints[i].class]))
	}
	x.halves[half] = joints
}
