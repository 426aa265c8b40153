package fitted

import "taquin/puzzle"

// A beam from the goal makes other mistakes than one from the start. The shortest
// solution need not survive either to the end: it is enough that they meet on it.

const (
	// The first beam leaves marks at one depth in markEvery.
	markEvery     = 8
	slotsPerBoard = 2
)

// marks is a hash table of a depth's boards, which are overwritten at will. An
// entry is a node with the index of its move in the place of all but the hash.
type marks []node

func (m marks) slot(n node) *node { return &m[uint64(n>>32)*uint64(len(m))>>32] }

// goesBothWays is true where two beams are likely to meet, which repays halving their width.
func (p Problem) goesBothWays() bool { return max(p.Size.Width, p.Size.Height) <= smallSide }

// deepest is where Solve gives up, which bounds its history. That is about three times the length of an answer.
func deepest(s puzzle.Size) int { return 2*s.Cells()*max(s.Width, s.Height) + 2*stalledDepths }

// BytesPerWidth bounds the memory of Solve for each board of its width, on boards up to a size.
func BytesPerWidth(size puzzle.Size, limit int) int64 {
	const level, selection = 4*8 + 4*4, 2*3*4 + 4*seenPerWidth
	const secondWay = 1 + slotsPerBoard*8/markEvery // for each depth: its history, and the marks
	history := min(limit, deepest(size)) + secondWay*min(limit, deepest(puzzle.Size{Width: smallSide, Height: smallSide}))
	return int64(2*(2*size.Cells()+level) + selection + history)
}

// Prepare lays out the stored scores that Solve needs for a problem.
func Prepare(p Problem) {
	ScoreFor(p)
	if p.goesBothWays() {
		ScoreFor(p.reversed())
	}
}

// Solve is Search with the stored scores. It searches a small board from both ends.
func (b *Beam) Solve(p Problem, limit, width int, budget Budget) (puzzle.Path, Outcome) {
	limit = min(limit, deepest(p.Size))
	if !p.goesBothWays() {
		return b.Search(ScoreFor(p), p, limit, width, budget)
	}
	defer func() { b.watch = nil }()
	marked := []marks{nil}
	b.watch = func(kept []int32) {
		if len(b.history)%markEvery == 0 {
			m := make(marks, slotsPerBoard*len(kept))
			for _, move := range kept {
				n := b.now.nodes[move]
				*m.slot(n) = n>>hashShift<<hashShift | node(move)
			}
			marked = append(marked, m)
		}
	}
	best, outcome := b.Search(ScoreFor(p), p, limit, width, budget)
	if outcome == Stopped {
		return best, outcome
	}
	offer := func(path puzzle.Path) {
		if len(path) < limit && p.isSolvedBy(path) { // hashes may agree by chance
			best, outcome, limit = path, Solved, len(path)
		}
	}
	offer(best)

	first, parity := Beam{layout: b.layout, history: b.history}, b.distance(b.board(p))%2
	b.history = nil
	b.watch = func(kept []int32) {
		depth := len(b.history)
		level := min((limit-1-depth)/markEvery, len(marked)-1)
		if level <= 0 || depth%2 != parity {
			return
		}
		for _, move := range kept {
			n := b.now.nodes[move]
			mark := *marked[level].slot(n)
			if (mark^n)>>hashShift == 0 && level*markEvery+depth < limit {
				offer(append(first.retrace(level*markEvery, int32(mark%(1<<hashShift))), b.retrace(depth, move).Reversed()...))
			}
		}
	}
	back := p.reversed()
	path, _ := b.Search(ScoreFor(back), back, limit, width, budget)
	offer(path.Reversed())
	return best, outcome
}
