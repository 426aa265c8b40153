//go:build (amd64 || arm64) && !purego

package machine

// PrefetchBits starts to bring some bits into the cache, and does not wait for them. A bit's
// address is 8 times its byte's, plus its place there. A plain read would hold up those behind it.
//
//go:noescape
func PrefetchBits(addresses []uint64)
