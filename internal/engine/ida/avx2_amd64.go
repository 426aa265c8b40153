//go:build !purego

package ida

import (
	"math"
	"slices"
	"structs"
	"unsafe"

	"taquin/internal/grid"
)

// avx2 is the kernel that works on blocks of 32 children. It transposes their
// features, so that a register has one feature of all of them, and finds each view's key and rank
// afresh with a few instructions a child. Only the reads are made one at a time: many
// processors run gathers slowly.
//
// A block's even children are the low half of a register, and the odd ones the high half.
type avx2 struct {
	_ structs.HostLayout // the assembly uses the fields
	// rows has each group of features, by child. A block's part of it is transposed in place.
	rows [maxGroups][maxChildren + 8][groupSize]uint8
	// sheets has one for each block and view.
	sheets [maxBlocks * maxVectorViews]sheet
	// indexes has a block's cells, by tile, in the forms that look up the first 16 bytes
	// of a table and the next 16. Those of tile 0 look up nothing.
	indexes [grid.MaxCells][2]vector
	spare   [8]vector
	// wanted lists the lanes that a stage reads, by their offsets in sheets. entries
	// says where: first in the atlas, then in a table.
	wanted  [maxChildren*maxVectorViews + 32]uint16
	entries [maxChildren*maxVectorViews + 8]uint64
	// alive has, for each block, the set of the children that no view has cut.
	alive [maxBlocks]uint32
	batch
	plan *vectorPlan
}

const (
	maxBlocks = maxChildren / blockSize
	// groupSize is the number of features that are transposed together.
	groupSize      = 16
	maxGroups      = 8
	maxVectorViews = 8
	maxVectorTiles = 8
	maxCells       = grid.MaxCells
	groupStride    = unsafe.Sizeof(avx2{}.rows[0])
)

// narrowBatch is the number of children below which waiting for memory twice costs more than it saves.
const narrowBatch = 20

type vector [blockSize]uint8

// sheet is what one view needs to be read for a block. Its words have a
// register's quarters in the order 0, 2, 1, 3, which is how bytes are unpacked.
type sheet struct {
	keyLow, keyHigh [blockSize]uint16
	// rank gives way to the entry's bit, which is then the lowest.
	rank [blockSize]uint16
	// place is the index of the slot and the blank's cell in [vectorPlan.places], in words.
	place [blockSize]uint16
	// slot is that of the moved tile, within the view. The top bit of fallen is the one that is stored if its value falls.
	slot, fallen vector
	// These are sets of children. Only where the view is tight, with its level at the limit, can it cut. At first early has
	// those whose move is also horizontal in its table: the entry is then mostly in the cache, from an ancestor's read.
	tight, early, read uint32
	_                  [52]byte
}

func (k *avx2) expand(parents []ref, limit uint8, from *pool) []ref {
	p := k.plan
	listAVX2(p, k, parents)
	if k.count == 0 {
		return nil
	}
	blocks := (k.count + blockSize - 1) / blockSize
	k.transpose(blocks)
	locateAVX2(p, k, blocks, limit)
	if k.count >= narrowBatch {
		k.chooseEarly(blocks)
		k.read(blocks, 0)
	}
	k.read(blocks, math.MaxUint32)
	made := k.made[:settleAVX2(p, k, blocks)]
	if len(made) > 0 {
		k.transpose(blocks)
		from.take(made)
		writeAVX2(p, k, len(made))
	}
	return made
}

// chooseEarly gives each child one tight view to read first, if it can one whose entry is likely in the cache.
// Views mostly rise together, so that one cuts nearly all the children that any would.
func (k *avx2) chooseEarly(blocks int) {
	views := k.plan.layout.views
	for sheets := range slices.Chunk(k.sheets[:blocks*views], views) {
		served := uint32(0)
		for i := range sheets {
			sheets[i].early &^= served
			served |= sheets[i].early
		}
		for i := range sheets {
			sheets[i].early |= sheets[i].tight &^ served
			served |= sheets[i].tight
		}
	}
}

// read reads what has not been read of the living children: their early lanes, and those in a set.
func (k *avx2) read(blocks int, also uint32) {
	wanted := wantAVX2(k.plan, k, blocks, also)
	if wanted > 0 {
		readAVX2(k.plan, k, wanted)
		siftAVX2(k.plan, k, blocks)
	}
}

func (k *avx2) transpose(blocks int) {
	for group := range k.plan.groups {
		transposeAVX2(&k.rows[group][0][0], &k.spare, blocks)
	}
}

// listAVX2 fills in the parent, the move, the target and the rows of each child.
//
//go:noescape
func listAVX2(p *vectorPlan, k *avx2, parents []ref)

//go:noescape
func transposeAVX2(rows *uint8, spare *[8]vector, blocks int)

// locateAVX2 makes the moves, and fills in the sheets.
//
//go:noescape
func locateAVX2(p *vectorPlan, k *avx2, blocks int, limit uint8)

// wantAVX2 lists the lanes that a stage reads, and returns their number.
//
//go:noescape
func wantAVX2(p *vectorPlan, k *avx2, blocks int, also uint32) int

//go:noescape
func readAVX2(p *vectorPlan, k *avx2, wanted int)

// siftAVX2 takes the children that a view has cut out of alive.
//
//go:noescape
func siftAVX2(p *vectorPlan, k *avx2, blocks int)

// settleAVX2 brings the levels and the values up to date, lists the children that are kept, and returns their number.
//
//go:noescape
func settleAVX2(p *vectorPlan, k *avx2, blocks int) int

//go:noescape
func writeAVX2(p *vectorPlan, k *avx2, kept int)

// bitLists has the numbers of the bits of each byte.
//
//lint:ignore U1000 The assembly reads it.
var bitLists = func() (lists [256][8]uint8) {
	for set := range lists {
		count := 0
		for bit := range grid.Set(set).Each {
			lists[set][count] = uint8(bit)
			count++
		}
	}
	return lists
}()

// spreadBits has each byte with its bits at twice their places.
//
//lint:ignore U1000 The assembly reads it.
var spreadBits = func() (spread [256]uint32) {
	for set := range spread {
		for bit := range grid.Set(set).Each {
			spread[set] |= 1 << (2 * bit)
		}
	}
	return spread
}()
