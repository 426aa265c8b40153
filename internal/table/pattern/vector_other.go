//go:build !amd64 || purego

package pattern

func addRuns(target, source bitmap, runs []wordRun) { addRunsPortable(target, source, runs) }

func keepFresh(b, seen bitmap) int { return keepFreshPortable(b, seen) }

func pack(b bitmap, data []byte) { packPortable(b, data) }

// TransposeBlock exchanges bit j of word i with bit i of word j.
func TransposeBlock(b *[BlockBits]uint64) { transposePortable(b) }

func prefetch(*uint32, int) {}
