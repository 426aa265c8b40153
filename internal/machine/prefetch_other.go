//go:build !(amd64 || arm64) || purego

package machine

// PrefetchBits does nothing here.
func PrefetchBits([]uint64) {}
