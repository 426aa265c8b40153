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

// Deferred is an [Evaluator] that asks an estimator, for code that would rather
// look for an error once, at its end. It is for one goroutine.
type Deferred struct {
	Estimator Estimator
	// Err is the first error. From then on every value is [MaxValue].
	Err error

	parent [1]Parent
}

// MemoSize returns the estimator's.
func (d *Deferred) MemoSize() int { return d.Estimator.MemoSize() }

// Evaluate asks for one value.
func (d *Deferred) Evaluate(tiles []uint8, memo []byte) (value int) {
	if d.Err == nil {
		value, d.Err = d.Estimator.Estimate(tiles, memo)
	}
	if d.Err != nil {
		return MaxValue
	}
	return value
}

// Children asks for the values of one board's children.
func (d *Deferred) Children(parent *Parent, targets []uint8, values []int, memos []byte) {
	if d.Err == nil {
		d.parent[0] = *parent
		d.parent[0].Targets = targets
		d.Err = d.Estimator.Children(d.parent[:], values, memos)
	}
	if d.Err != nil {
		for i := range targets {
			values[i] = MaxValue
		}
	}
}
