//go:build !amd64 || purego

package pattern

func transposeFastest(b *[BlockBits]uint64) { transposePortable(b) }
