package machine

import (
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocateLarge maps memory outside the Go heap. There it can have huge pages,
// and does not count towards the heap size that paces the collector.
func allocateLarge(size int) (*Block, error) {
	// The kernel aligns a mapping to huge pages only if its length is a multiple of them.
	length := (size + hugePage - 1) / hugePage * hugePage
	mapping, err := unix.Mmap(-1, 0, length, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, fmt.Errorf("allocating %d bytes: %w", size, err)
	}
	adviseHuge(mapping)
	unmap := func(mapping []byte) { _ = unix.Munmap(mapping) }
	block := &Block{Bytes: mapping[:size:size]}
	cleanup := runtime.AddCleanup(block, unmap, mapping)
	block.release = func() {
		cleanup.Stop()
		unmap(mapping)
	}
	return block, nil
}

func adviseHuge(memory []byte) {
	_ = unix.Madvise(wholePages(memory), unix.MADV_HUGEPAGE) // without them it is only slower
}

// WillRead asks for part of a mapped file to be read in one go, not page by page.
func WillRead(mapped []byte) {
	if unix.Madvise(wholePages(mapped), unix.MADV_POPULATE_READ) != nil {
		_ = unix.Madvise(wholePages(mapped), unix.MADV_WILLNEED)
	}
}

// DoneReading drops part of a mapped file from this process's resident memory.
// The bytes must lie in a file mapping: any other memory would be zeroed.
func DoneReading(mapped []byte) { _ = unix.Madvise(wholePages(mapped), unix.MADV_DONTNEED) }

// wholePages returns the pages that lie wholly inside b.
func wholePages(b []byte) []byte {
	page := os.Getpagesize()
	b = b[min(len(b), int(-uintptr(unsafe.Pointer(unsafe.SliceData(b)))%uintptr(page))):]
	return b[:len(b)/page*page]
}
