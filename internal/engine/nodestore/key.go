package nodestore

import (
	"encoding/binary"

	"taquin/internal/grid"
)

// Key is a packed board. Up to 16 cells take 4 bits each, all in low. Larger
// boards take 5 bits a cell and 12 cells a word; the others imply a 25th.
type Key struct{ low, high uint64 }

const (
	narrowCells  = 16
	cellsPerWord = 12
)

// Tiles has room for the tiles of any board.
type Tiles [grid.MaxCells]uint8

// Codec packs the arrangements of some tiles.
type Codec struct {
	cells int
	// sum is that of a board's tiles.
	sum uint8
	// unit is the key of tile 1 in each cell.
	unit [grid.MaxCells]Key
}

func newCodec(tiles []uint8) Codec {
	c := Codec{cells: len(tiles)}
	for _, tile := range tiles {
		c.sum += tile
	}
	for cell := range min(c.cells, 2*cellsPerWord) {
		switch {
		case !c.wide():
			c.unit[cell].low = 1 << (4 * cell)
		case cell < cellsPerWord:
			c.unit[cell].low = 1 << (5 * cell)
		default:
			c.unit[cell].high = 1 << (5 * (cell - cellsPerWord))
		}
	}
	return c
}

func (c *Codec) wide() bool { return c.cells > narrowCells }

// Pack returns the key of a board.
func (c *Codec) Pack(tiles []uint8) Key {
	var k Key
	for cell, tile := range tiles {
		k.low += uint64(tile) * c.unit[cell].low
		k.high += uint64(tile) * c.unit[cell].high
	}
	return k
}

// Slide returns the key after a tile has slid from one cell to the blank's.
func (c *Codec) Slide(k Key, tile, from, blank uint8) Key {
	a, b := &c.unit[from], &c.unit[blank]
	return Key{k.low + uint64(tile)*(b.low-a.low), k.high + uint64(tile)*(b.high-a.high)}
}

// Unpack is the inverse of [Codec.Pack].
func (c *Codec) Unpack(k Key, tiles *Tiles) {
	if !c.wide() {
		binary.LittleEndian.PutUint64(tiles[0:], spreadNibbles(uint32(k.low)))
		binary.LittleEndian.PutUint64(tiles[8:], spreadNibbles(uint32(k.low>>32)))
		return
	}
	missing := c.sum
	for cell := range cellsPerWord {
		a, b := uint8(k.low>>(5*cell)&31), uint8(k.high>>(5*cell)&31)
		tiles[cell], tiles[cellsPerWord+cell] = a, b
		missing -= a + b
	}
	tiles[2*cellsPerWord] = missing
}

// spreadNibbles gives each of eight nibbles a byte.
func spreadNibbles(nibbles uint32) uint64 {
	x := uint64(nibbles)
	x = (x | x<<16) & 0x0000ffff0000ffff
	x = (x | x<<8) & 0x00ff00ff00ff00ff
	return (x | x<<4) & 0x0f0f0f0f0f0f0f0f
}

func (k Key) hash() uint64 {
	const odd, otherOdd = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93
	x := (k.low + k.high*otherOdd) * odd
	return (x ^ x>>32) * otherOdd
}
