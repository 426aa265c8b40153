package nodestore

import (
	"runtime/debug"
	"unsafe"

	"taquin/internal/machine"
)

const (
	// keptPages is how many of a store's pages lie in the Go heap, and serve the next search too.
	// The others lie in blocks, which go back to the system as soon as the search ends.
	keptPages  = 64
	blockBytes = 2 << 20
	pageBytes  = int(unsafe.Sizeof(page{}))
	// muchGarbage is worth a collection. Left to itself, the collector would let the next search take as much again.
	muchGarbage = 16 << 20
)

// providePage sees that page number i is there.
func (s *Store) providePage(i, extraBytes int) error {
	if i < keptPages {
		if i == len(s.pages) {
			s.pages, s.extras = append(s.pages, new(page)), append(s.extras, nil)
		}
		if len(s.extras[i]) < extraBytes {
			s.extras[i] = make([]byte, extraBytes)
		}
		return nil
	}
	size := pageBytes + extraBytes
	if len(s.unused) < size {
		block, err := machine.Allocate(max(size, blockBytes))
		if err != nil {
			return err
		}
		s.blocks, s.unused = append(s.blocks, block), block.Bytes
	}
	s.pages = append(s.pages, (*page)(unsafe.Pointer(&s.unused[0])))
	s.extras, s.unused = append(s.extras, s.unused[pageBytes:size]), s.unused[size:]
	return nil
}

// shrink empties the store, and gives back all that a small search would not need.
func (s *Store) shrink() {
	garbage := int64(len(s.heap.pages)) * heapPageBytes
	if !machine.FreesAtOnce {
		garbage = s.used
	}
	for _, block := range s.blocks {
		block.Free()
	}
	if len(s.blocks) > 0 {
		s.table.free()
	}
	kept := min(len(s.pages), keptPages)
	clear(s.pages[kept:])
	clear(s.extras[kept:])
	*s = Store{table: table{block: s.block}, pages: s.pages[:kept], extras: s.extras[:kept]}
	if garbage > muchGarbage {
		debug.FreeOSMemory()
	}
}
