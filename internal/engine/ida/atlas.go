package ida

import (
	"encoding/binary"
	"math"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

// atlas finds cohorts as the tables' indexes do, in under a third of their memory: reading
// those missed the cache nearly as often as reading the tables. Many sets of cells cut
// off the same pockets, so a set's record only names its map of regions.
type atlas struct {
	// low and high, indexed by the halves of a slotWord's key, add up to the offset of the set's record.
	low  [1 << 13]uint32
	high [(pattern.MaxTiles + 1) << (tilesShift - 16)]uint32
	// records has a record for each set.
	records []byte
	// maps has for each map the number of each cell's region.
	maps  []byte
	cells uint32
}

// record is stored without its padding.
type record struct {
	// cohort is the set's first, and regionMap the number of its map.
	cohort    uint32
	regionMap uint16
}

const recordSize = 6

// newAtlas returns nil if the maps are too many to number.
func newAtlas(h *lookup.Heuristic) *atlas {
	a := &atlas{cells: uint32(h.Grid.Cells())}
	wide := pattern.RecordHeader + a.cells
	indexes, sets := map[int]*pattern.Index{}, 0
	for _, slot := range h.Slots {
		if indexes[len(slot.Tiles)] == nil {
			indexes[len(slot.Tiles)] = slot.Table.Index
			sets += len(slot.Table.Index.Records) / int(wide)
		}
	}
	a.records, a.maps = alignedSlice[byte](recordSize*sets + 2)[:0], make([]byte, a.cells)
	numbers := map[[grid.MaxCells]uint8]uint16{}
	for tiles := range pattern.MaxTiles + 1 {
		index := indexes[tiles]
		if index == nil {
			continue
		}
		for half, offset := range index.Low {
			a.low[half] = offset / wide * recordSize
		}
		for half, offset := range index.High {
			a.high[tiles<<(tilesShift-16)+half] = offset/wide*recordSize + uint32(len(a.records))
		}
		record := index.Records
		for set := range index.Sets {
			number := uint16(0)
			if regions, several := regionMap(set, record[pattern.RecordHeader:wide]); several {
				if number = numbers[regions]; number == 0 {
					if len(numbers) == math.MaxUint16 {
						return nil
					}
					number = uint16(len(numbers) + 1)
					numbers[regions], a.maps = number, append(a.maps, regions[:a.cells]...)
				}
			}
			a.records = binary.LittleEndian.AppendUint16(append(a.records, record[:pattern.RecordHeader]...), number)
			record = record[wide:]
		}
	}
	return a
}

// regionMap gives the set's own cells, where the blank never is, the number of the
// largest region. That makes the maps of sets with the same pockets equal.
func regionMap(set grid.Set, regionOf []byte) (regions [grid.MaxCells]uint8, several bool) {
	if copy(regions[:], regionOf); regions == [grid.MaxCells]uint8{} {
		return regions, false
	}
	sizes, largest := [grid.MaxCells]int{0: -set.Len()}, uint8(0)
	for _, region := range regionOf {
		if sizes[region]++; sizes[region] > sizes[largest] {
			largest = region
		}
	}
	for cell := range set.Each {
		regions[cell] = largest
	}
	return regions, true
}
