//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

// Each function here is the twin of a portable one in bitmap.go or block.go, with vectorWords in a register.
const vectorWords = 8

func addRuns(target, source bitmap, runs []wordRun) {
	if !cpu.X86.HasAVX2 {
		addRunsPortable(target, source, runs)
	} else if len(runs) > 0 {
		addRunsVector(&target[0], &source[0], &runs[0], len(runs))
	}
}

func keepFresh(b, seen bitmap) (fresh int) {
	if len(b) >= vectorWords && cpu.X86.HasAVX2 {
		words := len(b) &^ (vectorWords - 1)
		fresh = keepFreshVector(&b[0], &seen[:words][0], words)
		b, seen = b[words:], seen[words:]
	}
	return fresh + keepFreshPortable(b, seen)
}

func pack(b bitmap, data []byte) {
	if len(b) >= vectorWords && cpu.X86.HasAVX2 {
		words := len(b) &^ (vectorWords - 1)
		packVector(&b[0], &data[:words*wordBytes][0], words)
		b, data = b[words:], data[words*wordBytes:]
	}
	packPortable(b, data)
}

// TransposeBlock exchanges bit j of word i with bit i of word j.
func TransposeBlock(b *[BlockBits]uint64) {
	if cpu.X86.HasAVX2 {
		transposeVector(b)
	} else {
		transposePortable(b)
	}
}

//go:noescape
func transposeVector(b *[BlockBits]uint64)

//go:noescape
func addRunsVector(target, source *uint32, runs *wordRun, count int)

//go:noescape
func keepFreshVector(b, seen *uint32, words int) int

//go:noescape
func packVector(b *uint32, data *byte, words int)

// prefetch asks for some words to be brought into the cache.
//
//go:noescape
func prefetch(first *uint32, words int)
