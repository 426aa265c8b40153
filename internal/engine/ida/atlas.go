package ida

import (
	"encoding/binary"
	"math/bits"

	"taquin/internal/machine"
	"taquin/internal/table/pattern"
)

// atlas finds cohorts as the tables' indexes do, in about half their memory and with one word a
// read: the indexes missed the cache nearly as often as the tables. A word has a set's first
// cohort, and above that the regions of some cells. One word holds all the cells of a 15-puzzle.
type atlas struct {
	// memory has three parts, so that one register finds them all. The first two, indexed by the
	// halves of a key, add up to the offset of the set's first word in the third.
	memory                   []byte
	cohortBits, cellsPerWord int
}

const (
	// A key has room for the number of its tiles, which selects a part of the second table.
	tilesShift  = 28
	lowOffset   = 0
	highOffset  = lowOffset + 4<<13
	wordsOffset = highOffset + 4*(pattern.MaxTiles+1)<<(tilesShift-16)
	regionBits  = 3
	regionMask  = 1<<regionBits - 1
)

// region says where a cell's region lies: in the set's word at an offset, at a shift.
type region uint32

func (r region) word() uint32  { return uint32(r / 64) }
func (r region) shift() uint32 { return uint32(r % 64) }

func (a *atlas) regionOf(cell uint8) region {
	return region(int(cell)/a.cellsPerWord*8*64 + a.cohortBits + int(cell)%a.cellsPerWord*regionBits)
}

func (a *atlas) cohortMask() uint64 { return 1<<a.cohortBits - 1 }

// newAtlas returns nil for classic tables, and if a set has too many regions.
func newAtlas(tables []*pattern.Table) *atlas {
	if tables[0].ID.Classic {
		return nil
	}
	cells := tables[0].ID.Size.Cells()
	recordSize := pattern.RecordHeader + cells
	var indexes [pattern.MaxTiles + 1]*pattern.Index
	a, sets := &atlas{}, 0
	for _, table := range tables {
		index := table.Index
		if indexes[table.ID.Tiles()] == nil {
			indexes[table.ID.Tiles()], sets = index, sets+len(index.Records)/recordSize
			a.cohortBits = max(a.cohortBits, bits.Len(uint(index.Cohorts())))
		}
	}
	a.cellsPerWord = (64 - a.cohortBits) / regionBits
	setSize := 8 * ((cells-1)/a.cellsPerWord + 1)
	a.memory = machine.Aligned(wordsOffset + sets*setSize)[:wordsOffset]
	for tiles, index := range indexes {
		if index == nil {
			continue
		}
		for half, offset := range index.Low {
			binary.LittleEndian.PutUint32(a.memory[lowOffset+4*half:], offset/uint32(recordSize)*uint32(setSize))
		}
		for half, offset := range index.High {
			binary.LittleEndian.PutUint32(a.memory[highOffset+4*(tiles<<(tilesShift-16)+half):], offset/uint32(recordSize)*uint32(setSize)+uint32(len(a.memory)))
		}
		if !a.appendWords(index.Records, recordSize) {
			return nil
		}
	}
	return a
}

// appendWords reports whether every region fits.
func (a *atlas) appendWords(records []byte, recordSize int) bool {
	memory, all := a.memory, uint8(0)
	for ; len(records) > 0; records = records[recordSize:] {
		for first := pattern.RecordHeader; first < recordSize; first += a.cellsPerWord {
			regions, word := records[first:min(recordSize, first+a.cellsPerWord)], uint64(0)
			for i := len(regions) - 1; i >= 0; i-- {
				word, all = word<<regionBits|uint64(regions[i]), all|regions[i]
			}
			memory = binary.LittleEndian.AppendUint64(memory, word<<a.cohortBits|uint64(binary.LittleEndian.Uint32(records)))
		}
	}
	a.memory = memory
	return all>>regionBits == 0
}
