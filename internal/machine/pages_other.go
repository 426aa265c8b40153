//go:build !linux

package machine

func allocateLarge(size int) (*Block, error) { return &Block{Bytes: Aligned(size)}, nil }

// WillRead is a hint that only Linux uses.
func WillRead([]byte) {}

// DoneReading is a hint that only Linux uses.
func DoneReading([]byte) {}

func adviseHuge([]byte) {}
