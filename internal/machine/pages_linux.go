package machine

import (
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"taquin/internal/text"

	"golang.org/x/sys/unix"
)

// FreesAtOnce says that [Block.Free] needs no collection to give the system a large block.
const FreesAtOnce = true

// allocateLarge maps memory outside the Go heap. There it can have huge pages,
// and does not count towards the heap size that paces the collector.
func allocateLarge(size int) (*Block, error) {
	// The kernel aligns a mapping to huge pages only if its length is a multiple of them.
	mapping, err := unix.Mmap(-1, 0, inHugePages(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, fmt.Errorf("taking %s of memory: %w", text.Bytes(int64(size)), err)
	}
	adviseHuge(mapping)
	unmap := func(mapping []byte) { _ = unix.Munmap(mapping) }
	block := &Block{Bytes: mapping[:size:size]}
	cleanup := runtime.AddCleanup(block, unmap, mapping)
	block.release = func() {
		cleanup.Stop()
		unmap(mapping)
	}
	block.trim = func(size int) {
		_ = unix.Madvise(mapping[inHugePages(size):], unix.MADV_DONTNEED) // else they go with the block
	}
	return block, nil
}

func inHugePages(size int) int { return (size + hugePage - 1) / hugePage * hugePage }

func adviseHuge(memory []byte) {
	_ = unix.Madvise(wholePages(memory), unix.MADV_HUGEPAGE) // without them it is only slower
}

// ReadAhead has the system start to read part of a file into its cache.
func ReadAhead(file *os.File, offset, length int64) {
	// One call reads no more than the device's read-ahead, which by default is this.
	const step = 128 << 10
	for end := offset + length; offset < end; offset += step {
		_ = unix.Fadvise(int(file.Fd()), offset, min(step, end-offset), unix.FADV_WILLNEED)
	}
}

// WriteBehind has the system start to write what a file has in its cache, and does not wait.
func WriteBehind(file *os.File) {
	_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE)
}

// WillRead maps part of a mapped file in one go, not fault by fault. It reads nothing ahead.
func WillRead(mapped []byte) { _ = unix.Madvise(wholePages(mapped), unix.MADV_POPULATE_READ) }

// WillWrite gets the pages of fresh memory in one go, not fault by fault.
func WillWrite(memory []byte) { _ = unix.Madvise(wholePages(memory), unix.MADV_POPULATE_WRITE) }

// DoneReading drops part of a mapped file from this process's resident memory.
// The bytes must lie in a file mapping: any other memory would be zeroed.
func DoneReading(mapped []byte) { _ = unix.Madvise(wholePages(mapped), unix.MADV_DONTNEED) }

// wholePages returns the pages that lie wholly inside b.
func wholePages(b []byte) []byte {
	page := os.Getpagesize()
	b = b[min(len(b), int(-uintptr(unsafe.Pointer(unsafe.SliceData(b)))%uintptr(page))):]
	return b[:len(b)/page*page]
}
