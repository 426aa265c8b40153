package predict

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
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
		board, _ := puzzle.NewBoard(goal.Size(), orders.Permutation(tiles))
		if puzzle.Solvable(board, goal) {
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
func Measure(ctx context.Context, g *grid.Grid, board puzzle.Board, estimator heuristic.Estimator, greatest int) ([]float64, error) {
	// At first, counts has the nodes by the least bound that expands them: the greatest f on their path.
	counts, frames := make([]float64, greatest+1), make([]frame, greatest+1)
	size, tiles := estimator.MemoSize(), grid.Tiles(board)
	start := heuristic.Parent{Tiles: tiles, Blank: board.Blank(), Memo: make([]byte, size)}
	var err error
	var expand func(node heuristic.Parent, previous uint8, depth, bound int)
	expand = func(node heuristic.Parent, previous uint8, depth, bound int) {
		if bound > greatest || err != nil {
			return
		}
		counts[bound]++
		f := &frames[depth]
		f.targets = g.Next[node.Blank]
		node.Targets = slices.DeleteFunc(f.targets[:], func(cell uint8) bool { return cell == grid.Off || cell == previous })
		f.parent[0], f.memos = node, slices.Grow(f.memos[:0], 4*size)[:4*size]
		err = cmp.Or(estimator.Children(f.parent[:], f.values[:], f.memos), ctx.Err())
		for i, target := range node.Targets {
			tiles[node.Blank], tiles[target] = tiles[target], 0
			child := heuristic.Parent{Tiles: tiles, Blank: int(target), Value: f.values[i], Memo: f.memos[i*size:][:size]}
			expand(child, uint8(node.Blank), depth+1, max(bound, depth+1+child.Value))
			tiles[node.Blank], tiles[target] = 0, tiles[node.Blank]
		}
	}
	start.Value, err = estimator.Estimate(tiles, start.Memo)
	expand(start, grid.Off, 0, start.Value)
	return floats.CumSum(counts, counts), err
}

// frame is what the expansion at one depth needs.
type frame struct {
	parent  [1]heuristic.Parent
	targets [4]uint8
	values  [4]int
	memos   []byte
}
