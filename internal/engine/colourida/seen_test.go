package colourida

import (
	"testing"
	"unsafe"
)

func TestSeenBoardsKeepWithinAMemoryLimit(t *testing.T) {
	const limit = 1 << 20
	var table seen
	for i := range uint64(1 << 18) {
		table.grow(limit)
		table.add(&seenBoard{tiles: [3]uint64{i + 1}})
	}
	bytes := len(table.slots) * int(unsafe.Sizeof(seenBoard{}))
	if bytes > limit || bytes <= limit/4 {
		t.Errorf("the table takes %d bytes of %d", bytes, limit)
	}
}
