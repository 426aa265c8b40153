//go:build !linux

package machine

import "os"

// FreesAtOnce is false, since every block lies in the Go heap.
const FreesAtOnce = false

func allocateLarge(size int) (*Block, error) { return &Block{Bytes: Aligned(size)}, nil }

// ReadAhead is a hint that only Linux uses.
func ReadAhead(*os.File, int64, int64) {}

// WriteBehind is a hint that only Linux uses.
func WriteBehind(*os.File) {}

// WillRead is a hint that only Linux uses.
func WillRead([]byte) {}

// WillWrite is a hint that only Linux uses.
func WillWrite([]byte) {}

// DoneReading is a hint that only Linux uses.
func DoneReading([]byte) {}

func adviseHuge([]byte) {}
