package heuristic

// Estimator is a heuristic as searches ask it: for many values at once, and with
// the chance of an error. It is safe for concurrent use. Tiles and memos are
// those of an [Evaluator].
type Estimator interface {
	MemoSize() int
	// Estimate returns the value of a solvable board, and fills its memo.
	Estimate(tiles []uint8, memo []byte) (int, error)
	// Children evaluates the children of each parent in turn. The i-th of them all
	// gets values[i], and its memo at memos[i*MemoSize():].
	Children(parents []Parent, values []int, memos []byte) error
}

// Infallible returns the estimator that asks an evaluator.
func Infallible(e Evaluator) Estimator { return &infallible{e, e.MemoSize()} }

type infallible struct {
	evaluator Evaluator
	memoSize  int
}

func (e *infallible) MemoSize() int { return e.memoSize }

func (e *infallible) Estimate(tiles []uint8, memo []byte) (int, error) {
	return e.evaluator.Evaluate(tiles, memo), nil
}

func (e *infallible) Children(parents []Parent, values []int, memos []byte) error {
	for i := range parents {
		p := &parents[i]
		count := len(p.Targets)
		e.evaluator.Children(p, p.Targets, values[:count], memos[:count*e.memoSize])
		values, memos = values[count:], memos[count*e.memoSize:]
	}
	return nil
}
