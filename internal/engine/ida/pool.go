package ida

import (
	"slices"
	"unsafe"

	"taquin/internal/machine"
)

// ref is the address of a node. Only its pool keeps it alive, so a list of them costs the collector nothing.
type ref uintptr

func (r ref) node() *node { return follow[node]((*uintptr)(&r)) }

// follow turns a stored address back into a pointer.
func follow[T any](address *uintptr) *T { return *(**T)(unsafe.Pointer(address)) }

// pool hands out nodes, first those that came back last, which are still in the cache.
type pool struct {
	size uintptr
	free []ref
	// blocks is all the memory, and fresh the part of it that no node has had.
	blocks [][]byte
	fresh  []byte
}

func newPool(nodeSize uintptr, memory []byte) pool {
	return pool{size: nodeSize, blocks: [][]byte{memory}, fresh: memory}
}

// reset takes all nodes back.
func (p *pool) reset() {
	p.blocks = slices.Delete(p.blocks, 0, len(p.blocks)-1)
	p.free, p.fresh = p.free[:0], p.blocks[0]
}

// take fills into with nodes, whose bytes may be anything.
func (p *pool) take(into []ref) {
	reused := min(len(into), len(p.free))
	p.free = p.free[:len(p.free)-copy(into, p.free[len(p.free)-reused:])]
	into = into[reused:]
	if len(into) == 0 {
		return
	}
	size := len(into) * int(p.size)
	if len(p.fresh) < size {
		p.fresh = machine.Aligned(2*len(p.blocks[len(p.blocks)-1]) + size)
		p.blocks = append(p.blocks, p.fresh)
	}
	next := ref(unsafe.Pointer(&p.fresh[0]))
	for i := range into {
		into[i], next = next, next+ref(p.size)
	}
	p.fresh = p.fresh[len(into)*int(p.size):]
}

// clone returns a node with the given bytes.
func (p *pool) clone(bytes []byte) ref {
	var one [1]ref
	p.take(one[:])
	copy(unsafe.Slice((*byte)(unsafe.Pointer(one[0].node())), p.size), bytes)
	return one[0]
}

func (p *pool) give(nodes []ref) { p.free = append(p.free, nodes...) }
