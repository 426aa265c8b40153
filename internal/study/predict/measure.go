package predict

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// Space returns every board that can reach the goal, which must be small.
func Space(goal puzzle.Board) []puzzle.Board {
	var boards []puzzle.Board
	cells := goal.Size().Cells()
	tiles := make([]int, cells)
	for orders := combin.NewPermutationGenerator(cells, cells); orders.Next(); {
		if board, _ := puzzle.NewBoard(goal.Size(), orders.Permutation(tiles)); puzzle.Solvable(board, goal) {
			boards = append(boards, board)
		}
	}
	return boards
}

// Tally returns the exact distribution over a [Space], whose i-th board has value(i).
func Tally(space []puzzle.Board, value func(i int) int) Distribution {
	var d Distribution
	for i, board := range space {
		d.add(value(i), board.Blank(), 1/float64(len(space)))
	}
	return d
}

// Measure counts what [Tree.Expanded] predicts, for one start and every bound from
// 0 to greatest. Unlike a search it does not stop at the goal.
func Measure(ctx context.Context, g *grid.Grid, board puzzle.Board, evaluator heuristic.Evaluator, greatest int) ([]float64, error) {
	m := &measurement{ctx: ctx, grid: g, evaluator: evaluator, counts: make([]float64, greatest+1), frames: make([]frame, greatest+1)}
	memo, tiles := make([]byte, evaluator.MemoSize()), grid.Tiles(board)
	if h := evaluator.Evaluate(tiles, memo); h <= greatest {
		m.expand(heuristic.Parent{Tiles: tiles, Blank: board.Blank(), Value: h, Memo: memo}, grid.Off, 0, h)
	}
	for bound := range greatest {
		m.counts[bound+1] += m.counts[bound]
	}
	return m.counts, ctx.Err()
}

type measurement struct {
	ctx       context.Context
	grid      *grid.Grid
	evaluator heuristic.Evaluator
	// counts has the nodes by the least bound that expands them: the greatest f on their path.
	counts []float64
	frames []frame
	nodes  int
	ended  bool
}

type frame struct {
	parent  heuristic.Parent
	targets [4]uint8
	values  [4]int
	memos   []byte
}

func (m *measurement) expand(node heuristic.Parent, previous uint8, depth, bound int) {
	m.counts[bound]++
	m.nodes++
	if m.nodes%4096 == 0 {
		m.ended = m.ctx.Err() != nil
	}
	f, memoSize := &m.frames[depth], len(node.Memo)
	targets := f.targets[:0]
	for _, target := range m.grid.Next[node.Blank] {
		if target != grid.Off && target != previous {
			targets = append(targets, target)
		}
	}
	f.parent, f.memos = node, slices.Grow(f.memos[:0], 4*memoSize)[:len(targets)*memoSize]
	m.evaluator.Children(&f.parent, targets, f.values[:len(targets)], f.memos)
	for i, target := range targets {
		if cost := depth + 1 + f.values[i]; cost < len(m.counts) && !m.ended {
			tiles := node.Tiles
			tiles[node.Blank], tiles[target] = tiles[target], 0
			child := heuristic.Parent{Tiles: tiles, Blank: int(target), Value: f.values[i], Memo: f.memos[i*memoSize:][:memoSize]}
			m.expand(child, uint8(node.Blank), depth+1, max(bound, cost))
			tiles[node.Blank], tiles[target] = 0, tiles[node.Blank]
		}
	}
}
