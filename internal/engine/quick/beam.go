package quick

import (
	"math"
	"math/bits"
	"slices"

	"taquin/internal/engine/quick/anytime"
	"taquin/puzzle"
)

// Beam search keeps the best few boards of each depth. No board is stored: the
// beam is a tree of moves, which one field walks from leaf to leaf, so a node
// costs the same on 64x64 as on 4x4.
//
// The leaves are kept in the order of a depth-first walk. Each has the length of
// the prefix that it shares with the leaf before it, and the rest of its path
// lies in one run of bytes. The prefix that all share is in field.path alone.

// node is a child of a leaf, and a candidate for the next depth.
type node struct {
	hash   uint64
	score  int32 // relative to the start; less is better
	parent int32
	away   uint16 // wanted tiles that are not at home
	gap    uint8
	move   puzzle.Move
}

// dropped is the score of a node that the beam will not keep.
const dropped = math.MaxInt32

// tree is the beam at one depth.
type tree struct {
	shared   []int32
	suffixes puzzle.Path
	fork     int // the length of the prefix that all leaves share
	depth    int
	children []node
}

// seenBoard remembers a board. It is overwritten at will: forgetting one costs
// only a duplicate, and mistaking one costs only a candidate.
type seenBoard struct {
	check  uint32
	serial uint32 // of its node, counted from 1 over all depths
}

// treeBytesPerWidth is a generous estimate of the memory that each leaf takes: two
// trees with three children a leaf, their spare capacity, and the boards seen.
const treeBytesPerWidth = 512

type beam struct {
	*scorer
	meter     *meter
	now, next tree
	wantPath  puzzle.Path // the path of the leaf being visited, from now.fork on
	seen      []seenBoard
	serial    uint32
	// alive has the children that are not dropped, and scores those of all.
	alive, scores []int32
	splitter      anytime.Splitter
}

// stopRule says when a search gives up: when its best score has not fallen by leastGain
// a move over stalledMoves moves.
type stopRule struct {
	leastGain    int32
	stalledMoves int
}

// search plays moves that bring the wanted tiles home, and reports whether they
// are. If it gives up or the meter stops it, it leaves the field where the score
// last fell fast enough.
func (b *beam) search(t *throttle, rule stopRule) bool {
	root := node{away: uint16(b.away(b.wanted))}
	if root.away == 0 {
		return true
	}
	if b.pull != 0 {
		root.gap = b.gap(0, b.blank, 0)
	}
	b.start(&root, t.width)
	record, recordDepth := int64(0), len(b.path)
	for due := int64(rule.leastGain); ; due += int64(rule.leastGain) {
		best, done := b.prune(t.next(fullLevel))
		if done {
			b.visit(best)
			return true
		}
		if best < 0 {
			b.rewind(min(recordDepth, len(b.path)))
			return false
		}
		depth := b.now.depth + 1
		score := int64(b.now.children[best].score) + due
		if score < record {
			record, recordDepth = score, depth
		}
		if depth-recordDepth > rule.stalledMoves || !b.deepen() {
			b.visit(best)
			b.rewind(recordDepth)
			return false
		}
	}
}

func (b *beam) start(root *node, width int) {
	size := 1 << bits.Len(uint(max(8*width, 2048)-1))
	b.seen = slices.Grow(b.seen[:0], size)[:size]
	clear(b.seen)
	b.serial = 1
	depth := len(b.path)
	b.now = tree{append(b.now.shared[:0], int32(depth)), b.now.suffixes[:0], depth, depth, b.now.children[:0]}
	root.move = puzzle.Down + 1 // so that no move counts as the way back
	b.expand(&b.now, root)
}

// expand adds the children of the field's board, which is the tree's last leaf.
func (b *beam) expand(t *tree, leaf *node) {
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		if b.open[step(b.blank, m)] && m != leaf.move.Opposite() {
			child := b.child(leaf, m)
			child.parent = int32(len(t.shared) - 1)
			t.children = append(t.children, child)
		}
	}
}

// prune drops duplicates and all but the best width children. It returns the
// best child, or -1, and whether that has all the wanted tiles at home.
func (b *beam) prune(width int) (best int, done bool) {
	children := b.now.children
	best = -1
	least, greatest := int32(dropped), int32(math.MinInt32)
	for i := range children {
		n := &children[i]
		if n.away == 0 && (!done || n.score < least) {
			best, least, done = i, n.score, true
		}
		if done {
			continue
		}
		slot, check := b.slot(n), uint32(n.hash>>8)
		if slot.check == check && slot.serial != 0 {
			twin := slot.serial - b.serial // out of range if it is from an earlier depth
			if twin >= uint32(i) || children[twin].score <= n.score {
				n.score = dropped
				continue
			}
			children[twin].score = dropped
		}
		*slot = seenBoard{check, b.serial + uint32(i)}
		greatest = max(greatest, n.score)
		if n.score < least {
			best, least = i, n.score
		}
	}
	b.serial += uint32(len(children))
	if !done && best >= 0 && len(children) > width {
		b.keepBest(width, best, least, greatest)
	}
	return best, done
}

func (b *beam) slot(n *node) *seenBoard {
	index, _ := bits.Mul64(n.hash, uint64(len(b.seen)))
	return &b.seen[index]
}

func (b *beam) keepBest(width, best int, least, greatest int32) {
	b.alive, b.scores = b.alive[:0], b.scores[:0]
	for i, n := range b.now.children {
		b.scores = append(b.scores, n.score)
		if n.score != dropped {
			b.alive = append(b.alive, int32(i))
		}
	}
	b.splitter.Best = anytime.Resized(b.splitter.Best, cap(b.alive))
	_, rest := b.splitter.Split(b.alive, b.scores, width, least, greatest, min(bits.Len(uint(width))+2, 12))
	for _, i := range rest {
		// It was never expanded, so a later depth may have it.
		n := &b.now.children[i]
		if int(i) != best {
			n.score, b.slot(n).serial = dropped, 0
		}
	}
}

// deepen makes the kept children the leaves, and expands them. If the meter
// stops it, it reports false and leaves the tree as it was.
func (b *beam) deepen() bool {
	now, next := &b.now, &b.next
	*next = tree{next.shared[:0], next.suffixes[:0], now.depth + 1, now.depth + 1, next.children[:0]}
	walk := b.walker()
	for i := range now.children {
		n := &now.children[i]
		if n.score == dropped {
			continue
		}
		shared := walk.to(int(n.parent))
		if len(next.shared) > 0 {
			next.fork = min(next.fork, shared)
		}
		next.shared = append(next.shared, int32(shared))
		next.suffixes = append(append(next.suffixes, b.path[shared:]...), n.move)
		before := len(next.children)
		b.slide(n.move)
		b.expand(next, n)
		b.slide(n.move.Opposite())
		if !b.meter.count(1, len(next.children)-before) {
			return false
		}
	}
	// What all the leaves now share need not be walked again.
	next.fork = min(next.fork, now.depth)
	next.suffixes = slices.Delete(next.suffixes, 0, next.fork-now.fork)
	next.shared[0] = int32(next.fork)
	b.now, b.next = b.next, b.now
	return true
}

// visit takes the field to a child.
func (b *beam) visit(child int) {
	n, walk := b.now.children[child], b.walker()
	walk.to(int(n.parent))
	b.play(n.move)
}

// walker takes the field to leaves in ascending order.
type walker struct {
	*field
	tree     *tree
	leaf     int         // the next leaf to read
	suffixes puzzle.Path // from that leaf on
	wantPath puzzle.Path // the last leaf read, from tree.fork on
}

func (b *beam) walker() walker {
	length := b.now.depth - b.now.fork
	b.wantPath = slices.Grow(b.wantPath[:0], length)[:length]
	return walker{field: b.field, tree: &b.now, suffixes: b.now.suffixes, wantPath: b.wantPath}
}

// to goes to a leaf, and returns the length of the prefix that it shares with
// the leaf visited before.
func (w *walker) to(leaf int) int {
	t := w.tree
	shared := t.depth
	for ; w.leaf <= leaf; w.leaf++ {
		from := int(t.shared[w.leaf])
		w.suffixes = w.suffixes[copy(w.wantPath[from-t.fork:], w.suffixes):]
		shared = min(shared, from)
	}
	w.rewind(shared)
	w.play(w.wantPath[shared-t.fork:]...)
	return shared
}
