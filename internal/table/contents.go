// Package table has what all kinds of table share.
package table

import "taquin/internal/machine"

// Contents is the part of a table that is stored. Each kind of table embeds it.
type Contents struct {
	// Data holds the entries, lowest bit first. It is valid only while the Contents are reachable.
	Data []byte
	// Block is the memory of Data.
	Block *machine.Block
	// Entries leaves out padding.
	Entries uint64
	// Histogram counts the reachable entries of each value. It may be nil.
	Histogram []uint64
	// Digest identifies the data. The store sets it.
	Digest string
	// Owner is the table that embeds the contents.
	Owner any
}

// Free returns the table's memory at once. Nothing may use the table afterwards.
func (c *Contents) Free() {
	c.Data = nil
	c.Block.Free()
}
