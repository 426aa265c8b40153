package run

import (
	"cmp"
	"context"
	"math/rand/v2"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/internal/stats"
	"taquin/internal/study/findings"
	"taquin/internal/study/predict"
	"taquin/puzzle"
)

const (
	// replicates is the number of independent stratified samples, whose spread gives the error.
	replicates = 16
	// Each has one walk for so many of the study's boards, within these limits.
	boardsPerWalk, leastWalks, mostWalks = 16, 16, 256
	// A walk's steps cannot share a call, so a heuristic that takes batches gets few walks.
	batchedWalks = 4
	// iterationNodes bounds the predicted size of an iteration that is measured.
	iterationNodes, batchedIterationNodes = 20_000, 1000
	// comparedBounds is the number of bounds at which the prediction is put to the test.
	comparedBounds = 10
)

func (r *runner) predictAll(ctx context.Context) error {
	if r.game.Kind != 0 {
		return nil // the formula is of single moves that cost 1, towards one goal
	}
	// The prediction is for uniform starts, whatever boards were searched.
	var starts []puzzle.Board
	if len(r.Boards) > 0 {
		starts = r.uniform(len(r.Boards))
	} else {
		for _, board := range r.study.Boards {
			starts = append(starts, board.Board)
		}
	}
	for _, s := range r.rows {
		if s.same != nil {
			s.Prediction = s.same.Prediction
		} else if err := r.predict(ctx, s, starts); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) distributions(ctx context.Context, s *row, starts []puzzle.Board) ([]predict.Distribution, error) {
	if r.All {
		return []predict.Distribution{predict.Tally(starts, func(i int) int { return s.Runs[i].H0 })}, nil
	}
	samples, walks := make([]predict.Distribution, replicates), min(max(len(starts)/boardsPerWalk, leastWalks), mostWalks)
	if s.batched {
		walks = batchedWalks
	}
	return samples, r.eachAsking(ctx, s, "sampling low values of "+s.Name, replicates, func(ctx context.Context, i int, evaluator *heuristic.Deferred) (err error) {
		samples[i], err = predict.Sample(ctx, r.Goal, evaluator, walks, rand.New(rand.NewPCG(r.Seed, uint64(i)+1)))
		return cmp.Or(evaluator.Err, err)
	})
}

func (r *runner) predict(ctx context.Context, s *row, starts []puzzle.Board) error {
	samples, err := r.distributions(ctx, s, starts)
	if err != nil {
		return err
	}
	estimator := stats.Estimator{Exhaustive: r.All}
	over := func(figure func(predict.Distribution) float64) stats.Estimate {
		values := make([]float64, len(samples))
		for i, d := range samples {
			values[i] = figure(d)
		}
		return estimator.Mean(values)
	}
	g := grid.New(r.Goal.Size())
	tree := predict.NewTree(g)
	s.Prediction = &findings.Prediction{Branching: tree.Branching, Eta: over(tree.Eta)}
	values := 0
	for _, d := range samples {
		values = max(values, len(d))
	}
	for value := range min(values, predict.MaxBound) {
		share := over(func(d predict.Distribution) float64 { return d.AtMost(value) })
		share.High = min(share.High, max(share.Value, 1))
		s.Prediction.AtMost = append(s.Prediction.AtMost, share)
	}

	expanded := func(bound int) stats.Estimate {
		return over(func(d predict.Distribution) float64 { return tree.Expanded(d, bound) })
	}
	greatest, most := r.typicalLength(s), float64(iterationNodes)
	if s.batched {
		most = batchedIterationNodes
	}
	for greatest > 0 && expanded(greatest).Value > most {
		greatest--
	}
	least := max(0, greatest-comparedBounds+1)
	measured := make([][]float64, greatest+1-least)
	for i := range measured {
		measured[i] = make([]float64, len(starts))
	}
	err = r.eachAsking(ctx, s, "testing the prediction for "+s.Name, len(starts), func(ctx context.Context, i int, evaluator *heuristic.Deferred) error {
		counts, err := predict.Measure(ctx, g, starts[i], evaluator, greatest)
		for j, count := range counts[least:] {
			measured[j][i] = count
		}
		return cmp.Or(evaluator.Err, err)
	})
	for i, counts := range measured {
		s.Prediction.Iterations = append(s.Prediction.Iterations,
			findings.PredictedIteration{Bound: least + i, Predicted: expanded(least + i), Measured: estimator.Mean(counts)})
	}
	return err
}

// typicalLength returns the mean of the boards' lengths, or of the best bounds on them, rounded up.
func (r *runner) typicalLength(s *row) int {
	sum, boards := 0, r.study.Boards
	for i, board := range boards {
		sum += max(board.Length, s.Runs[i].LowerBound, s.Runs[i].H0)
	}
	return min((sum+len(boards)-1)/len(boards), predict.MaxBound)
}
