package ida

const (
	// The vector kernel takes as long for part of a block of children as for all of it, so batches are made to fill their blocks.
	blockSize = 32
	batchSize = 4 * blockSize
	// longBatchSize is for tailored searches. It hides more of their misses, and they are too long for its straying to count.
	longBatchSize = 7 * blockSize
	// maxChildren is above the number of children that a kernel takes at once. A byte numbers them.
	maxChildren = 256
)

// takeBatch splits a batch's parents off the end of a list. It reports whether one is deep enough to be a solution.
func (e *Engine) takeBatch(nodes []ref, bound int) (rest, parents []ref, deep bool) {
	first, room := len(nodes), batchSize
	if e.signature != nil {
		room = longBatchSize
	}
	for ; first > 0; first-- {
		n := nodes[first-1].node()
		room -= moveCount(n.moves)
		if room < 0 {
			break
		}
		if int(n.depth) >= bound-2 {
			deep = true
		}
	}
	return nodes[:first], nodes[first:], deep
}

// moveCount needs no instruction that some processors lack.
func moveCount(moves uint8) int { return int(uint64(0x4332322132212110) >> (moves % 16 * 4) & 7) }

// kernel expands batches of nodes on one thread. A move raises a view's level by at most 1,
// and half of the children are cut. So a kernel reads the views in stages, each for the children that are left.
//
// A test holds the vector kernel to the portable one: they keep the same children, in the same order.
type kernel interface {
	// expand tries the moves of at least one parent, and returns the children whose levels are at most
	// limit. They are valid until the next call. The parents' levels lie at most 127 below limit, and not above it.
	expand(parents []ref, limit uint8, from *pool) []ref
	// last returns what is known of the last expansion.
	last() *batch
}

// plan is what one kind of kernel works out once for a heuristic.
type plan interface {
	nodes() layout
	// describe fills in the parts of a node that only this kind reads, given each slot's value.
	describe(n *node, tiles, values []uint8)
	newKernel() kernel
}

// batch is the part of an expansion that all kernels have.
type batch struct {
	// parents, moves and targets have an element for each child that is tried, and room to write several at a time.
	parents        [maxChildren + 8]ref
	moves, targets [maxChildren + 64]uint8
	// kept numbers those that no view cuts, and made has their nodes.
	kept [maxChildren + 64]uint8
	made [maxChildren]ref
	// count is the number of children that were tried.
	count int
}

func (b *batch) last() *batch { return b }

// tickOff takes the moves of the children that were just made out of their parents' sets.
func (b *batch) tickOff(made int) {
	for _, i := range b.kept[:made] {
		b.parents[i].node().moves &^= 1 << (b.moves[i] % 4)
	}
}
