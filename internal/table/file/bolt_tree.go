//go:build !js

package file

import (
	"encoding/binary"

	"go.etcd.io/bbolt"
)

// These describe bbolt's pages, which are in the machine's byte order.
const (
	pageHeaderSize = 16 // id (8 bytes), flags (2), count (2), overflow (4)
	branchSize     = 16 // key position (4), key size (4), child page (8)
	branchFlag     = 1
	leafFlag       = 2
	largestPage    = 64 << 10
)

// checkTree refuses a bucket whose branch pages form a loop. bbolt would follow
// one until the stack overflows, and nothing recovers from that.
func (f *boltSource) checkTree(bucket *bbolt.Bucket) error {
	root := uint64(bucket.Root())
	if root == 0 {
		return nil // the bucket lies within its parent's leaf
	}
	pageSize := int64(f.tx.DB().Info().PageSize)
	seen := map[uint64]bool{}
	for waiting := []uint64{root}; len(waiting) > 0; waiting = waiting[1:] {
		page := waiting[0]
		fault := damaged("page %d of its tree is wrong", page)
		if seen[page] || page >= uint64(f.tx.Size()/pageSize) {
			return fault
		}
		seen[page] = true
		var header [pageHeaderSize]byte
		if _, err := f.raw.ReadAt(header[:], int64(page)*pageSize); err != nil {
			return fault
		}
		flags, count := binary.NativeEndian.Uint16(header[8:]), int(binary.NativeEndian.Uint16(header[10:]))
		if flags == leafFlag {
			continue
		}
		branches := make([]byte, count*branchSize)
		if _, err := f.raw.ReadAt(branches, int64(page)*pageSize+pageHeaderSize); err != nil || flags != branchFlag || count == 0 {
			return fault
		}
		for i := range count {
			waiting = append(waiting, binary.NativeEndian.Uint64(branches[i*branchSize+8:]))
		}
	}
	return nil
}
