package fitted

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"taquin/internal/engine/quick/anytime"
	"taquin/puzzle"
)

const (
	// A thread takes this many boards at a time, and the budget is asked after each round.
	chunkBoards, roundBoards = 128, 1 << 14
	// stalledDepths is the number of depths after which a search gives up, if it finds
	// no board that is nearer or has a better score.
	stalledDepths = 100
)

// Budget paces a search.
type Budget interface {
	// Width returns how many boards the next depth may keep, given a sign of how far the goal
	// is: the least Manhattan distance so far, plus the depths since it last fell.
	Width(distance int) int
	// Spend counts nodes, and returns how many more boards may be expanded.
	Spend(expanded, generated int) int
}

// Outcome says how a search ended.
type Outcome int

const (
	// Solved is for a path that reaches the goal.
	Solved Outcome = iota
	// Stopped is for a search that got no nearer, or that the budget ended.
	Stopped
	// TooLong is for a search whose boards were all too far from the goal for the limit.
	TooLong
)

// level is the boards of one depth, with four moves each. A move's index is four
// times its board's, plus the move.
type level struct {
	boards []uint16
	nodes  []node
	scores []int32
}

// Beam keeps the best few boards of each depth. What it finds does not depend
// on the number of threads: they only expand, each board into its own place.
type Beam struct {
	// Helpers is [anytime.Budget.Helpers].
	Helpers func(most int, work func())

	*layout
	now, next level
	selection
	// history has for each depth a set of moves for each board: those that were kept.
	history [][]uint8
	// watch, if set, sees the indexes of the moves that are kept, before they are made.
	watch func(kept []int32)
}

// Search looks for a solution of fewer than limit moves, and keeps at most width
// boards of a depth. If it finds none, it returns the way to the nearest board that it met.
func (b *Beam) Search(s *Score, p Problem, limit, width int, budget Budget) (puzzle.Path, Outcome) {
	nearest, outcome := b.start(s, p, limit, width), Stopped
	nearestDepth, nearestMove := 0, int32(0)
	record, recordDepth := int32(dropped), 0
	for depth := 1; nearest > 0 && depth-max(nearestDepth, recordDepth) <= stalledDepths; depth++ {
		if nearest == 1 {
			move := b.now.solving()
			if move >= 0 {
				nearest, nearestDepth, nearestMove = 0, depth, move
				break
			}
		}
		kept, sets := b.keepBest(&b.now, min(budget.Width(nearest+depth-1-nearestDepth), width))
		b.history = append(b.history, sets)
		for _, move := range kept {
			distance := b.now.nodes[move].distance()
			if distance < nearest {
				nearest, nearestDepth, nearestMove = distance, depth, move
			}
			score := b.now.scores[move]
			if score < record {
				record, recordDepth = score, depth
			}
		}
		// A narrow beam may also run into boards that it has seen.
		if len(kept) == 0 && depth+nearest+stalledDepths >= limit {
			outcome = TooLong
		}
		if len(kept) == 0 || !b.deepen(kept, limit-depth-1, budget) {
			break
		}
	}
	if nearest == 0 {
		outcome = Solved
	}
	return b.retrace(nearestDepth, nearestMove), outcome
}

// start expands the first board, and returns its Manhattan distance.
func (b *Beam) start(s *Score, p Problem, limit, width int) int {
	b.layout = newLayout(s, p)
	first, blank := b.board(p)
	for _, l := range []*level{&b.now, &b.next} {
		l.boards = anytime.Resized(l.boards, width*len(b.cells)+maxCells)
		l.nodes = anytime.Resized(l.nodes, 4*width)
		l.scores = anytime.Resized(l.scores, 4*width)
	}
	clear(b.history)
	b.history = b.history[:0]
	b.selection.reset(width)
	copy(b.now.boards, first[:len(b.cells)])
	b.now.scores = b.now.scores[:4]
	root := p.hash() + newNode(b.distance(first, blank), blank)
	b.expand(first, root, 0, noMove, limit-1, (*[4]node)(b.now.nodes), (*[4]int32)(b.now.scores))
	return root.distance()
}

// solving returns a move that reaches the goal, whatever its score, or -1.
func (l *level) solving() int32 {
	for move, score := range l.scores {
		if score != dropped && l.nodes[move].distance() == 0 {
			return int32(move)
		}
	}
	return -1
}

// deepen makes the kept moves and expands their boards, unless the budget ends first.
func (b *Beam) deepen(kept []int32, limit int, budget Budget) bool {
	if b.watch != nil {
		b.watch(kept)
	}
	b.next.scores = b.next.scores[:4*len(kept)]
	for first, allowed := 0, budget.Spend(0, 0); first < len(kept); {
		if allowed == 0 {
			return false
		}
		end := min(first+min(allowed, roundBoards), len(kept))
		first, allowed = end, budget.Spend(end-first, b.share(kept[:end], first, limit))
	}
	b.now, b.next = b.next, b.now
	return true
}

// share is advance on all the threads that are to be had.
func (b *Beam) share(kept []int32, first, limit int) int {
	if b.Helpers == nil || len(kept)-first < 2*chunkBoards {
		return b.advance(kept, first, limit)
	}
	var taken, generated atomic.Int64
	b.Helpers((len(kept)-first)/chunkBoards-1, func() {
		for {
			from := first + int(taken.Add(chunkBoards)) - chunkBoards
			if from >= len(kept) {
				return
			}
			generated.Add(int64(b.advance(kept[:min(from+chunkBoards, len(kept))], from, limit)))
		}
	})
	return int(generated.Load())
}

// advance makes and expands the kept moves from first on, and returns the nodes generated.
func (b *Beam) advance(kept []int32, first, limit int) (generated int) {
	// The boards are made a few at a time, so that their cache misses overlap.
	var parents [32]node
	var scores [len(parents)]int32
	for ; first < len(kept); first += len(parents) {
		moves := kept[first:min(first+len(parents), len(kept))]
		for i, move := range moves {
			copy(b.boardOf(&b.next, first+i)[:len(b.cells)], b.now.boards[int(move>>2)*len(b.cells):])
			parents[i], scores[i] = b.now.nodes[move], b.now.scores[move]
		}
		for i, move := range moves {
			b.play(b.boardOf(&b.next, first+i), parents[i].blank(), puzzle.Move(move&3))
		}
		for i, move := range moves {
			at := first + i
			generated += b.expand(b.boardOf(&b.next, at), parents[i], scores[i], puzzle.Move(move&3), limit, (*[4]node)(b.next.nodes[4*at:]), (*[4]int32)(b.next.scores[4*at:]))
		}
	}
	return generated
}

func (b *Beam) boardOf(l *level, i int) *board {
	return (*board)(l.boards[i*len(b.cells):])
}

// makeMove writes the board that a move of this depth leads to.
func (b *Beam) makeMove(into *board, move int32) node {
	n := b.now.nodes[move]
	copy(into[:len(b.cells)], b.now.boards[int(move>>2)*len(b.cells):])
	b.play(into, n.blank(), puzzle.Move(move&3))
	return n
}

// retrace returns the path that ends with a move of some depth.
func (b *Beam) retrace(depth int, move int32) puzzle.Path {
	path := make(puzzle.Path, depth)
	for i := range slices.Backward(path) {
		path[i] = puzzle.Move(move & 3)
		if i > 0 {
			move = nthKept(b.history[i-1], int(move>>2))
		}
	}
	b.unmirror(path)
	return path
}

func nthKept(sets []uint8, n int) int32 {
	parent := 0
	for ; n >= bits.OnesCount8(sets[parent]); parent++ {
		n -= bits.OnesCount8(sets[parent])
	}
	set := sets[parent]
	for range n {
		set &= set - 1
	}
	return int32(4*parent + bits.TrailingZeros8(set))
}
