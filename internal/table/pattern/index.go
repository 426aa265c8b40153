package pattern

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/puzzle"
)

// Index numbers the cohorts of k tiles on one board. Sets of cells are grouped by
// how many they have in each row, and come in the order of their bit masks within
// a group. A set's regions come in the order of their lowest cells. In a classic
// index each set is one cohort.
//
// A zero-aware table has a row of all cohorts for each rank. A horizontal move
// keeps the rank and the group, so it mostly stays within one cache line.
//
// The fields are open to the search kernels, which inline [Index.Cohort].
type Index struct {
	Grid *grid.Grid
	// Low and High, indexed by the two halves of a [Key], add up to the offset of
	// the set's record.
	Low, High []uint32
	// Records holds, for each set, its first cohort in four bytes, and then one
	// byte for each cell: the number of the region in which the cell lies.
	Records []byte
	// An entry's number is cohort*CohortStride + rank*RankStride.
	CohortStride, RankStride int

	shape   shape
	split   int
	cohorts int
	// graph is that of a build's search. A small one is kept, as many tables share it.
	graph func() graph
}

// Key is a set of cells with its lower cells in bits 0 to 15 and the others in
// bits 16 to 31, so that each half indexes a small table.
type Key uint32

// RecordHeader is the number of bytes in a record before its regions.
const RecordHeader = 4

type shape struct {
	size    puzzle.Size
	tiles   int
	classic bool
}

// Indexes makes each index once, so that tables of one shape share it in the
// processor's cache. The zero value is ready, and safe for concurrent use.
type Indexes struct {
	made sync.Map // of shape to func() *Index
}

// For returns the index of a table.
func (c *Indexes) For(id ID) *Index {
	return c.of(shape{id.Size, id.Tiles(), id.Classic})
}

func (c *Indexes) of(s shape) *Index {
	once, _ := c.made.LoadOrStore(s, sync.OnceValue(func() *Index { return newIndex(s) }))
	return once.(func() *Index)()
}

func newIndex(s shape) *Index {
	cells := s.size.Cells()
	x := &Index{Grid: grid.New(s.size), shape: s, split: (cells + 1) / 2}
	recordSize := RecordHeader + cells
	x.Low = make([]uint32, 1<<x.split)
	for half := range x.Low {
		x.Low[half] = uint32(recordSize * partialRank(grid.Set(half), 0))
	}
	x.High = make([]uint32, 1<<(cells-x.split))
	for half := range x.High {
		below := s.tiles - bits.OnesCount(uint(half))
		if below >= 0 {
			x.High[half] = uint32(recordSize * partialRank(grid.Set(half)<<x.split, below))
		}
	}
	x.Records = machine.Aligned(recordSize * binomial(cells, s.tiles))
	x.fillRecords(recordSize)
	x.graph = func() graph { return newGraph(x) }
	if s.tiles <= 5 {
		x.graph = sync.OnceValue(x.graph)
	}
	x.CohortStride, x.RankStride = factorial(s.tiles), 1
	if !s.classic {
		x.CohortStride, x.RankStride = 1, (x.cohorts+BlockBits-1)/BlockBits*BlockBits
	}
	return x
}

func (x *Index) fillRecords(recordSize int) {
	// Cohorts are first numbered within their groups.
	starts := make([]uint32, x.group(x.Grid.All())+1)
	record := x.Records
	for set := range x.Sets {
		size := &starts[x.group(set)]
		binary.LittleEndian.PutUint32(record, *size)
		*size += uint32(x.numberRegions(set, record[RecordHeader:recordSize]))
		record = record[recordSize:]
	}
	for group, size := range starts {
		starts[group] = uint32(x.cohorts)
		x.cohorts += int(size)
	}
	record = x.Records
	for set := range x.Sets {
		binary.LittleEndian.PutUint32(record, binary.LittleEndian.Uint32(record)+starts[x.group(set)])
		record = record[recordSize:]
	}
}

// group reads the rows' counts of cells as digits, the top row's being the lowest.
func (x *Index) group(set grid.Set) (number int) {
	width := x.Grid.Width
	for weight := 1; set != 0; set, weight = set>>width, weight*(width+1) {
		number += weight * (set & (1<<width - 1)).Len()
	}
	return number
}

// partialRank returns what cells add to the rank of a set that has `below` lower cells.
func partialRank(cells grid.Set, below int) int {
	rank := 0
	for cell := range cells.Each {
		below++
		rank += binomial(cell, below)
	}
	return rank
}

func (x *Index) numberRegions(set grid.Set, regionOf []byte) (count int) {
	if x.shape.classic {
		return 1
	}
	for free := x.Grid.All() &^ set; free != 0; count++ {
		region := x.Grid.Region(set, free.First())
		free &^= region
		for ; count > 0 && region != 0; region &= region - 1 {
			regionOf[region.First()] = byte(count)
		}
	}
	return count
}

// Sets yields every set of k cells in ascending order.
func (x *Index) Sets(yield func(grid.Set) bool) { x.Grid.Sets(x.shape.tiles)(yield) }

// Key returns the key of a set of cells.
func (x *Index) Key(cells grid.Set) Key {
	return Key(cells&(1<<x.split-1) | cells>>x.split<<16)
}

// Cohort returns the number of the cohort with the tiles on key's cells and the blank in a cell.
func (x *Index) Cohort(key Key, blank int) int {
	record := x.Records[x.Low[uint16(key)]+x.High[key>>16]:]
	return int(binary.LittleEndian.Uint32(record)) + int(record[RecordHeader+blank])
}

// Cohorts returns the number of cohorts.
func (x *Index) Cohorts() int { return x.cohorts }

// Entries returns the number of entries, without padding.
func (x *Index) Entries() uint64 { return uint64(x.cohorts) * uint64(factorial(x.shape.tiles)) }

// RowBytes returns the length of a row: a rank's entries, or a cohort's in a classic table.
func (x *Index) RowBytes() int {
	if x.shape.classic {
		return x.CohortStride
	}
	return x.RankStride / 8
}

// Bytes returns the length of a table's data.
func (x *Index) Bytes() int {
	if x.shape.classic {
		return x.cohorts * x.RowBytes()
	}
	return factorial(x.shape.tiles) * x.RowBytes()
}
