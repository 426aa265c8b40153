//go:build !js

package file

import (
	"bytes"
	"encoding/binary"
	"sort"

	"go.etcd.io/bbolt"
)

// These describe bbolt's pages, which are in the machine's byte order.
const (
	pageHeaderSize = 16 // id (8 bytes), flags (2), count (2), overflow (4)
	branchSize     = 16 // key position (4), key size (4), child page (8)
	branchFlag     = 1
	leafFlag       = 2
	maxDepth       = 32 // of a tree, whose branch pages have at least two children
	largestPage    = 64 << 10
)

// get finds a key in a bucket, but refuses branch pages that form a loop. bbolt would follow
// one until the stack overflows, and nothing recovers from that.
func (f *boltSource) get(name, key []byte) ([]byte, error) {
	if err := f.checkDescent(f.tx.Cursor().Bucket(), name); err != nil {
		return nil, err
	}
	bucket := f.tx.Bucket(name)
	if bucket == nil {
		return nil, damaged("it has no bucket %q", name)
	}
	if err := f.checkDescent(bucket, key); err != nil {
		return nil, err
	}
	value := bucket.Get(key)
	if len(value) > len(f.mapped) {
		return nil, damaged("one of its values is longer than the file")
	}
	return value, nil
}

// checkDescent takes the way that bbolt will take to a key, and sees that it ends at a
// leaf. It looks at no other page, so that a cold file is read in order.
func (f *boltSource) checkDescent(bucket *bbolt.Bucket, key []byte) error {
	page := uint64(bucket.Root())
	if page == 0 {
		return nil // the bucket lies within its parent's leaf
	}
	for depth := 0; depth < maxDepth && page < uint64(len(f.mapped)/f.pageSize); depth++ {
		start := f.mapped[int(page)*f.pageSize:]
		flags, count := binary.NativeEndian.Uint16(start[8:]), int(binary.NativeEndian.Uint16(start[10:]))
		if flags == leafFlag {
			return nil
		}
		if flags != branchFlag || count == 0 {
			break
		}
		page = childFor(key, start[pageHeaderSize:], count)
	}
	return damaged("page %d of its tree is wrong", page)
}

// childFor chooses a branch as bbolt does, even among keys that are out of order. Like
// bbolt, it panics at a key outside the file.
func childFor(key, branches []byte, count int) uint64 {
	exact := false
	i := sort.Search(count, func(i int) bool {
		branch := branches[i*branchSize:]
		order := bytes.Compare(branch[binary.NativeEndian.Uint32(branch):][:binary.NativeEndian.Uint32(branch[4:])], key)
		exact = exact || order == 0
		return order >= 0
	})
	if !exact && i > 0 {
		i--
	}
	return binary.NativeEndian.Uint64(branches[i*branchSize+8:])
}
