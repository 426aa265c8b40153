package tune

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"taquin/internal/invalid"
	"taquin/internal/stats"
)

const (
	// finalists is the number of candidates that are ranked, beside the start.
	finalists = 5
	// The ranking's sample has between these numbers of boards.
	leastRanked, mostRanked = 64, 20_000
)

// Result ranks the best candidates on boards that had no part in choosing them.
type Result struct {
	Method
	// Ranking has the fewest nodes first, and includes the start.
	Ranking []Finalist
}

// Method says how a ranking was made.
type Method struct {
	// Boards counts those of the ranking, and Source says what they are, as in "uniform boards".
	Boards int    `json:"boards"`
	Source string `json:"-"`
	// LeftOut counts further boards, on which some finalist's search was given up.
	LeftOut int `json:"left_out"`
	// Walk is the number of moves that scrambled them, or 0 if they are uniform.
	Walk int `json:"walk"`
	// Tried counts the candidates of the climb.
	Tried int    `json:"candidates"`
	Seed  uint64 `json:"seed"`
}

// Finalist is one set of partitions, and its mean effort for a board. Ratio is its nodes to the start's, in total.
type Finalist struct {
	Partition string         `json:"partition"`
	Start     bool           `json:"start"`
	Bytes     int64          `json:"table_bytes"`
	Generated stats.Estimate `json:"generated"`
	Ratio     stats.Estimate `json:"ratio_to_start"`
	Seconds   stats.Estimate `json:"seconds"`
}

func (t *tuner) rank(ctx context.Context) (*Result, error) {
	others := slices.DeleteFunc(slices.Clone(t.tried), func(c *candidate) bool { return c == t.start })
	entrants := append([]*candidate{t.start}, others[:min(len(others), finalists)]...)
	boards := t.source.draw(t.rankedBoards(len(entrants)), t.stream(rankStream))
	inTime, cancel := context.WithDeadline(ctx, t.started.Add(t.Time))
	defer cancel()
	var runs [][]run
	for i, c := range entrants {
		t.Progress("ranking the best", i, len(entrants))
		// Without the start and its best rival there is no result, so those may overrun.
		limit := inTime
		if i < 2 {
			limit = ctx
		}
		engine, err := t.engine(limit, c)
		var measured []run
		if err == nil {
			measured, err = t.solveAll(limit, engine, boards)
		}
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			break
		} else if err != nil {
			return nil, err
		}
		runs = append(runs, measured)
	}
	return t.summarize(entrants[:len(runs)], runs)
}

// rankedBoards spends half of the ranking's time on searches, at the best's speed. Builds may need the rest.
func (t *tuner) rankedBoards(entrants int) int {
	var seconds float64
	for _, r := range t.tried[0].runs {
		seconds += r.seconds / float64(len(t.boards)*t.Threads)
	}
	budget := min(time.Duration((1-climbShare)*float64(t.Time)), 2*time.Since(t.started)).Seconds() / 2
	return int(min(max(budget/(seconds*float64(entrants)), leastRanked), mostRanked))
}

// summarize counts only the boards that every finalist solved.
func (t *tuner) summarize(entrants []*candidate, runs [][]run) (*Result, error) {
	result := &Result{Method: Method{Tried: len(t.tried), Source: t.source.String(), Walk: t.source.walk, Seed: t.Seed}}
	nodes, seconds := make([][]float64, len(runs)), make([][]float64, len(runs))
	for board := range runs[0] {
		if slices.ContainsFunc(runs, func(r []run) bool { return !r[board].solved }) {
			result.LeftOut++
			continue
		}
		result.Boards++
		for i, r := range runs {
			nodes[i], seconds[i] = append(nodes[i], r[board].nodes), append(seconds[i], r[board].seconds)
		}
	}
	if result.Boards < 2 {
		return nil, invalid.Errorf("%v was too short to solve any boards; allow more time", t.Time)
	}
	var estimator stats.Estimator
	for i, c := range entrants {
		result.Ranking = append(result.Ranking, Finalist{
			Partition: t.text(c), Start: c == t.start, Bytes: t.bytes(c.divisions),
			Generated: estimator.Mean(nodes[i]), Seconds: estimator.Mean(seconds[i]), Ratio: estimator.RatioOfTotals(nodes[i], nodes[0]),
		})
	}
	slices.SortStableFunc(result.Ranking, func(a, b Finalist) int { return cmp.Compare(a.Generated.Value, b.Generated.Value) })
	return result, nil
}
