//go:build !amd64 || purego

package pattern

func addRuns(target, source bitmap, runs []wordRun) { addRunsPortable(target, source, runs) }

func keepFresh(b, seen bitmap) int { return keepFreshPortable(b, seen) }

func pack(b bitmap, data []byte) { packPortable(b, data) }

func prefetch(*uint32, int) {}
