// Package machine hides what differs between systems: how much memory and disk
// are free, and how to get memory that is backed by huge pages.
package machine

import "unsafe"

// Block is zeroed memory for a large table. Its bytes are valid only while the
// Block is reachable, so code that keeps a slice of them must keep the Block too.
type Block struct {
	Bytes   []byte
	release func()
	// trim gives the system the pages past a length. It is nil in the Go heap.
	trim func(size int)
}

// hugePage is the size below which a block comes from the Go heap everywhere.
const hugePage = 2 << 20

// Allocate returns a block of size bytes, aligned to a cache line.
func Allocate(size int) (*Block, error) {
	if size < hugePage {
		return &Block{Bytes: Aligned(size)}, nil
	}
	return allocateLarge(size)
}

// Aligned returns size bytes of the Go heap, aligned to a cache line. If they are
// many, it asks for huge pages.
func Aligned(size int) []byte {
	const cacheLine = 64
	raw := make([]byte, size+cacheLine)
	if size >= hugePage {
		adviseHuge(raw)
	}
	skip := int(-uintptr(unsafe.Pointer(&raw[0])) % cacheLine)
	return raw[skip : skip+size : skip+size]
}

// Free returns the memory at once, without waiting for the collector.
func (b *Block) Free() {
	if b.release != nil {
		b.release()
	}
	*b = Block{}
}

// Shrink gives back all but size bytes, whose contents may be lost.
func (b *Block) Shrink(size int) {
	if b.trim != nil {
		b.trim(size)
		b.Bytes = b.Bytes[:size:size]
	} else if size < len(b.Bytes) {
		b.Bytes = nil // the collector may need it for the next line
		b.Bytes = Aligned(size)
	}
}

// SliceOf returns a block as values of a type that holds no pointer.
func SliceOf[T any](b *Block) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes))), len(b.Bytes)/int(unsafe.Sizeof(*new(T))))
}

// BitAddress returns the address of the first bit of some bytes, for [PrefetchBits].
func BitAddress(bytes []byte) uint64 {
	return 8 * uint64(uintptr(unsafe.Pointer(unsafe.SliceData(bytes))))
}
