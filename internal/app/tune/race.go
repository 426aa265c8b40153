package tune

import (
	"context"
	"errors"
	"math"
	"time"

	"taquin/internal/batch"
	"taquin/internal/engine/ida"
	"taquin/internal/stats"
)

// run is one search of one board.
type run struct {
	nodes, seconds float64
	solved         bool
}

func total(runs []run) (nodes float64) {
	for _, r := range runs {
		nodes += r.nodes
	}
	return nodes
}

var errGivenUp = errors.New("the search is too long")

func solve(ctx context.Context, engine *ida.Engine, tiles []uint8, maxNodes uint64) (run, error) {
	started := time.Now()
	search, err := engine.Start(ida.Job{Tiles: tiles, Poll: func(generated uint64) error {
		if generated > maxNodes {
			return errGivenUp
		}
		return ctx.Err()
	}})
	if err != nil {
		return run{}, err
	}
	defer search.Close()
	err = search.Run()
	if errors.Is(err, errGivenUp) {
		return run{nodes: float64(maxNodes)}, nil
	}
	return run{float64(search.Total().Generated), time.Since(started).Seconds(), true}, errors.Join(err, ctx.Err())
}

func (t *tuner) solveAll(ctx context.Context, engine *ida.Engine, boards [][]uint8) ([]run, error) {
	runs := make([]run, len(boards))
	return runs, batch.Each(ctx, t.Threads, len(boards), func(ctx context.Context, i int) (err error) {
		runs[i], err = solve(ctx, engine, boards[i], t.source.maxNodes)
		return err
	})
}

// firstLap is the number of boards after which a candidate can first drop out.
const firstLap = 32

// race scores a candidate on ever more of the sample, until it is clearly behind
// the best. So only one that has searched it all can lead.
func (t *tuner) race(ctx context.Context, c *candidate) error {
	engine, err := t.engine(ctx, c)
	if err != nil {
		return err
	}
	for c.score = 1; len(c.runs) < len(t.boards); {
		lap, err := t.solveAll(ctx, engine, t.boards[len(c.runs):min(max(2*len(c.runs), firstLap), len(t.boards))])
		if err != nil {
			return err
		}
		c.runs = append(c.runs, lap...)
		if len(t.tried) == 0 {
			continue
		}
		best := t.tried[0]
		ratio := stats.Estimator{}.RatioOfTotals(tempered(c.runs), tempered(best.runs[:len(c.runs)]))
		c.score = best.score * ratio.Value
		if ratio.Low > 1 {
			break
		}
	}
	return nil
}

// tempered takes square roots, so that hard boards count for more but one of them cannot decide a race.
func tempered(runs []run) []float64 {
	roots := make([]float64, len(runs))
	for i, r := range runs {
		roots[i] = math.Sqrt(r.nodes)
	}
	return roots
}
