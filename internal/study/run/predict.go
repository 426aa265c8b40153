package run

import (
	"context"
	"math"
	"math/rand/v2"

	"taquin/internal/grid"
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
	starts := r.drawn
	if starts == nil {
		starts = r.uniform(len(r.Boards), r.Seed)
	}
	var forecasts []*forecast
	common := predict.MaxBound
	for _, s := range r.rows {
		if s.same != nil {
			s.Prediction = s.same.Prediction
			continue
		}
		f, err := r.forecast(ctx, s, starts)
		if err != nil {
			return err
		}
		forecasts, common = append(forecasts, f), min(common, f.greatest)
	}
	for _, f := range forecasts {
		if err := r.test(ctx, f, starts, common); err != nil {
			return err
		}
	}
	return nil
}

// forecast is the samples of a row's values.
type forecast struct {
	*row
	tree    *predict.Tree
	samples []predict.Distribution
	stats   stats.Estimator
	// greatest is the greatest bound that is cheap to measure.
	greatest int
}

func (f *forecast) mean(figure func(predict.Distribution) float64) stats.Estimate {
	values := make([]float64, len(f.samples))
	for i, d := range f.samples {
		values[i] = figure(d)
	}
	return f.stats.Mean(values)
}

func (f *forecast) expanded(bound int) stats.Estimate {
	return f.mean(func(d predict.Distribution) float64 { return f.tree.Expanded(d, bound) })
}

func (r *runner) distributions(ctx context.Context, s *row, starts []puzzle.Board) ([]predict.Distribution, error) {
	if r.All {
		return []predict.Distribution{predict.Tally(starts, func(i int) int { return int(s.Runs[i].H0.Value()) })}, nil
	}
	samples, walks := make([]predict.Distribution, replicates), min(max(len(starts)/boardsPerWalk, leastWalks), mostWalks)
	if s.spec.Batched() {
		walks = batchedWalks
	}
	return samples, r.eachAsking(ctx, s, "sampling low values of "+s.Name, replicates, func(ctx context.Context, i int) (err error) {
		samples[i], err = predict.Sample(ctx, r.Goal, s.estimator, walks, rand.New(rand.NewPCG(r.Seed, uint64(i)+1)))
		return err
	})
}

func (r *runner) forecast(ctx context.Context, s *row, starts []puzzle.Board) (*forecast, error) {
	samples, err := r.distributions(ctx, s, starts)
	if err != nil {
		return nil, err
	}
	f := &forecast{s, predict.NewTree(grid.New(r.Goal.Size())), samples, stats.Estimator{Exhaustive: r.All}, r.typicalLength(s)}
	s.Prediction = &findings.Prediction{Branching: f.tree.Branching, Eta: f.mean(f.tree.Eta)}
	values := 0
	for _, d := range samples {
		values = max(values, len(d))
	}
	for value := range min(values, predict.MaxBound) {
		share := f.mean(func(d predict.Distribution) float64 { return d.AtMost(value) })
		share.High = min(share.High, max(share.Value, 1))
		s.Prediction.AtMost = append(s.Prediction.AtMost, share)
	}
	most := float64(iterationNodes)
	if s.spec.Batched() {
		most = batchedIterationNodes
	}
	for f.greatest > 0 && f.expanded(f.greatest).Value > most {
		f.greatest--
	}
	return f, nil
}

// test measures the iterations of the bound that all rows share, and of the row's own greatest.
func (r *runner) test(ctx context.Context, f *forecast, starts []puzzle.Board, common int) error {
	bounds := []int{common}
	for bound := max(0, f.greatest-comparedBounds+1); bound <= f.greatest; bound++ {
		bounds = append(bounds, bound)
	}
	g, measured := grid.New(r.Goal.Size()), make([][]float64, len(bounds))
	for i := range measured {
		measured[i] = make([]float64, len(starts))
	}
	err := r.eachAsking(ctx, f.row, "testing the prediction for "+f.Name, len(starts), func(ctx context.Context, i int) error {
		counts, err := predict.Measure(ctx, g, starts[i], f.estimator, f.greatest)
		for j, bound := range bounds {
			measured[j][i] = counts[bound]
		}
		return err
	})
	iterations := make([]findings.PredictedIteration, len(bounds))
	for i, bound := range bounds {
		iterations[i] = findings.PredictedIteration{Bound: bound, Predicted: f.expanded(bound), Measured: f.stats.Mean(measured[i])}
	}
	f.Prediction.Common, f.Prediction.Iterations = iterations[0], iterations[1:]
	return err
}

// typicalLength returns the mean of the boards' lengths, or of the best bounds on them, rounded up.
func (r *runner) typicalLength(s *row) int {
	sum := 0.0
	for i, board := range r.study.Boards {
		run := s.Runs[i]
		sum += max(board.Proven.Or(run.LowerBound).Or(run.H0).Value(), run.H0.Value())
	}
	return min(int(math.Ceil(sum/float64(len(r.study.Boards)))), predict.MaxBound)
}
