// Package tune searches for the partitions that make the tuned search fastest.
//
// It climbs from a known partition. A step cuts two neighbouring patterns anew
// (propose.go), builds their tables in memory (tables.go), and races the result
// against the best so far on one sample of boards (race.go). The climb favours
// whatever was lucky on that sample, so the finalists are ranked on another (rank.go).
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"taquin/internal/grid"
	"taquin/internal/invalid"
	"taquin/internal/machine/cache"
	"taquin/internal/table/pattern"
	"taquin/pdb"
	"taquin/puzzle"
)

// Config describes the search and its budget.
type Config struct {
	Goal     puzzle.Board
	Kind     pdb.Kind
	NoMirror bool
	// Start is the partition to beat. If it is empty, it is the strongest default within the budget.
	Start string
	// Partitions is how many are joined by their maximum. The default is as many as at the start.
	Partitions int
	// Memory bounds the bytes of a candidate's tables. The default suits patterns of the start's sizes.
	Memory int64
	// Cache bounds the bytes of other tables that are kept to be used again. It has a default.
	Cache int64
	// MaxTiles bounds a pattern. The default is what builds in a small part of Time.
	MaxTiles int
	// Time is the whole budget, which must be above 0.
	Time time.Duration
	// Candidates, if above 0, ends the climb after that many.
	Candidates int
	Seed       uint64
	Threads    int // at least 1

	// Notify is told of the plan and of each new best, and Progress of each step.
	Notify   func(message string)
	Progress func(stage string, done, total int)
}

// The climb gets this share of the time, and the ranking the rest.
const climbShare = 0.75

// Each use of random numbers has its own stream.
const (
	proposalStream = iota + 1
	pilotStream
	climbStream
	rankStream
)

type tuner struct {
	Config
	grid    *grid.Grid
	rng     *rand.Rand
	started time.Time
	indexes pattern.Indexes
	kept    cache.Recent[pattern.ID, *pattern.Table]
	source  source
	// boards are the climb's sample.
	boards [][]uint8

	start *candidate
	// tried is in the order of the scores, the best first.
	tried []*candidate
	seen  map[string]bool
}

// candidate is a set of partitions, and how it did in the climb.
type candidate struct {
	divisions []division
	// name is empty unless the user would know the candidate by it.
	name  string
	runs  []run
	score float64
}

// Run searches, and touches no file. If the configuration is at fault, the error is a [search.ErrInvalid].
func Run(ctx context.Context, config Config) (*Result, error) {
	if err := grid.Check(config.Goal.Size()); err != nil {
		return nil, invalid.Mark(err)
	}
	t := newTuner(config)
	if err := t.plan(); err != nil {
		return nil, err
	}
	climbing, cancel := context.WithTimeout(ctx, time.Duration(climbShare*float64(t.Time)))
	defer cancel()
	err := t.climb(climbing)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && !errors.Is(err, context.DeadlineExceeded):
		return nil, err
	case len(t.tried) == 0:
		return nil, invalid.Errorf("%v was too short to build and measure even %s; allow more time, or less memory", t.Time, t.text(t.start))
	}
	return t.rank(ctx)
}

func newTuner(config Config) *tuner {
	t := &tuner{Config: config, grid: grid.New(config.Goal.Size()), started: time.Now(), seen: map[string]bool{}}
	t.rng = t.stream(proposalStream)
	return t
}

func (t *tuner) stream(number uint64) *rand.Rand { return rand.New(rand.NewPCG(t.Seed, number)) }

func (t *tuner) climb(ctx context.Context) error {
	if err := t.chooseSample(ctx); err != nil {
		return err
	}
	seeds := []*candidate{t.start, t.filledOut(t.start), t.largest()}
	for t.Candidates == 0 || len(t.tried) < t.Candidates {
		t.Progress("trying partitions, seconds", int(time.Since(t.started).Seconds()), int(climbShare*t.Time.Seconds()))
		var next *candidate
		seeds = slices.DeleteFunc(seeds, func(seed *candidate) bool { return seed == nil || t.seen[t.key(seed.divisions)] })
		if len(seeds) > 0 {
			next = seeds[0]
		} else {
			next = t.propose()
		}
		if next == nil {
			return nil
		}
		t.seen[t.key(next.divisions)] = true
		if err := t.race(ctx, next); err != nil {
			return err
		}
		t.tried = append(t.tried, next)
		slices.SortStableFunc(t.tried, func(a, b *candidate) int { return cmp.Compare(a.score, b.score) })
		share := total(next.runs) / total(t.start.runs)
		if next == t.tried[0] && share < 1 {
			t.Notify(fmt.Sprintf("candidate %d leads, with %.2f of the start's nodes on the climb's boards: %s", len(t.tried), share, t.text(next)))
		}
	}
	return nil
}
