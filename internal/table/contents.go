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

// Overread is added to a table's memory, as kernels may read a whole word at the last entry.
const Overread = 8

// Allocate gives a table data that is all zero, in a block of at least room bytes.
func (c *Contents) Allocate(owner any, entries uint64, bytes, room int) error {
	block, err := machine.Allocate(max(room, bytes+Overread))
	if err == nil {
		*c = Contents{Data: block.Bytes[:bytes], Block: block, Entries: entries, Owner: owner}
	}
	return err
}

// Free returns the table's memory at once. Nothing may use the table afterwards.
func (c *Contents) Free() {
	c.Data = nil
	c.Block.Free()
}

func (c *Contents) contents() *Contents { return c }

// Of takes what a function that makes any kind of table returns, and gives the table's contents.
func Of(t interface{ contents() *Contents }, err error) (*Contents, error) {
	if err != nil {
		return nil, err
	}
	return t.contents(), nil
}

// Progress is told now and then how much of a build is done. It may be nil.
type Progress func(done, total uint64)

// Report calls p, if there is one.
func (p Progress) Report(done, total uint64) {
	if p != nil {
		p(done, total)
	}
}
