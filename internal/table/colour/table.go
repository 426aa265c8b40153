package colour

import (
	"bytes"
	"encoding/binary"

	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/table"
	"taquin/puzzle"
)

// Table is a table in memory. It is read-only once filled.
//
// An entry is 0 if no moves lead to its board. Otherwise it is 1 more than the
// value, or in a relative table than the value modulo 3.
type Table struct {
	ID ID
	*Index
	// Contents have no histogram if a move may cost more than maxHistogramCost.
	table.Contents
	// Bits is the length of an entry, and Mask has that many bits set.
	Bits, Mask uint64

	free  grid.Set
	steps [grid.MaxCells][]step
	// colourSum is the sum of the colours of all cells.
	colourSum int
}

const maxHistogramCost = 100

// step moves one tile. If it continues, it makes the slide before it one tile longer.
type step struct {
	delta     uint64 // times the colour, it is what the word gains
	target    uint8
	continues bool
}

// NewTable returns a table whose data is all zero.
func NewTable(id ID) (*Table, error) {
	if err := id.validate(); err != nil {
		return nil, err
	}
	t := &Table{ID: id, Index: newIndex(id), Bits: id.entryBits(), Mask: 1<<id.entryBits() - 1, free: id.free()}
	for colour, count := range id.Counts {
		t.colourSum += colour * count
	}
	g := grid.New(id.Size).Within(t.free)
	for cell := range t.free.Each {
		steps := &t.steps[t.free.Below(cell)]
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			for from := cell; g.Next[from][m] != grid.Off && (from == cell || id.Slides); from = int(g.Next[from][m]) {
				target := int(g.Next[from][m])
				*steps = append(*steps, step{t.unitOf(from) - t.unitOf(target), uint8(t.free.Below(target)), from != cell})
			}
		}
	}
	return t, t.Allocate(t, id.Entries(), id.Bytes(), 0)
}

// unitOf returns the word of colour 1 in a cell of the board.
func (t *Table) unitOf(cell int) uint64 {
	if !t.free.Has(cell) {
		return 0
	}
	return t.Unit[t.free.Below(cell)]
}

// At returns the eight bytes that begin with the one that holds a bit.
func (t *Table) At(bit uint64) *[8]byte { return (*[8]byte)(t.Block.Bytes[bit>>3:]) }

func (t *Table) read(rank uint64) uint64 {
	bit := rank * t.Bits
	return binary.LittleEndian.Uint64(t.At(bit)[:]) >> (bit & 7) & t.Mask
}

// ReadRelative replaces each of some boards by its entry in a relative table.
func (t *Table) ReadRelative(words []uint64) {
	index, data, first := t.Index, t.Data, machine.BitAddress(t.Data)
	for i, word := range words {
		words[i] = first + 2*index.Rank(word)
	}
	machine.PrefetchBits(words)
	for i, address := range words {
		words[i] = uint64(data[(address-first)/8] >> (address % 8) & 3)
	}
}

// painted has a board's colours, and room for writing them a word at a time.
type painted [32]uint8

// unpack returns the cell of the blank.
func (t *Table) unpack(word uint64, board *painted) int {
	for i, digitsOf := range &t.digitsOf {
		binary.LittleEndian.PutUint64(board[t.starts[i]:], digitsOf[uint16(word>>(fieldBits*i))])
	}
	if t.free == 1<<grid.MaxCells-1 {
		const last = grid.MaxCells - 1
		missing := uint8(t.colourSum)
		for _, colour := range board[:last] {
			missing -= colour
		}
		board[last] = missing
	}
	return bytes.IndexByte(board[:], 0)
}

// appendNeighbours appends the boards that are one step from a board.
func (t *Table) appendNeighbours(words []uint64, word uint64) []uint64 {
	var board painted
	next := word
	for _, s := range t.steps[t.unpack(word, &board)] {
		if !s.continues {
			next = word
		}
		next += uint64(board[s.target&31]) * s.delta
		words = append(words, next)
	}
	return words
}

// goals calls found with each painted goal.
func (t *Table) goals(found func(word uint64)) {
	spares := t.ID.spares()
	var fill func(cell int, word uint64)
	fill = func(cell int, word uint64) {
		switch {
		case cell == t.ID.Size.Cells():
			found(word)
		case t.ID.Goal[cell] != open:
			fill(cell+1, word+uint64(t.ID.Goal[cell])*t.unitOf(cell))
		default:
			for colour := range spares {
				if spares[colour] > 0 {
					spares[colour]--
					fill(cell+1, word+uint64(colour)*t.unitOf(cell))
					spares[colour]++
				}
			}
		}
	}
	fill(0, 0)
}

// deepest is a multiple of 3 beyond every value of a relative table. Corridors make those large.
const deepest = 3 << 14

// Follow returns the value of a relative entry, given that of a board one step away.
func Follow(near int, stored uint64) int {
	return near - 1 + int((uint32(stored)+deepest-uint32(near))%3)
}

// value returns the value of a board that can reach a goal. In a relative table
// it counts the steps down to one, where no neighbour is nearer.
func (t *Table) value(word uint64) (steps int) {
	stored := t.read(t.Rank(word))
	if t.Bits > 2 || stored == 0 {
		return int(max(stored, 1) - 1)
	}
	var buffer [12]uint64
	// The limit only keeps a forged table from making this endless.
	for found := true; found && steps < deepest; {
		found, stored = false, (stored+1)%3+1
		for _, next := range t.appendNeighbours(buffer[:0], word) {
			if t.read(t.Rank(next)) == stored {
				word, found, steps = next, true, steps+1
				break
			}
		}
	}
	return steps
}
