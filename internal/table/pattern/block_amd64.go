//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

func transposeFastest(b *[BlockBits]uint64) {
	if cpu.X86.HasAVX2 {
		transposeVector(b)
	} else {
		transposePortable(b)
	}
}

// transposeVector is the twin of transposePortable, with four words in a register.
//
//go:noescape
func transposeVector(b *[BlockBits]uint64)
