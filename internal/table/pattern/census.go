package pattern

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// MaxCensusCells is the size of the largest board whose distances can be counted.
const MaxCensusCells = MaxTiles + 2

// census is the builder's search over bitmaps, for the pattern of all the tiles. That is one
// tile more than a bitmap can order, so one tile is kept apart: a cohort is its cell and the blank's.
type census struct {
	grid     *grid.Grid
	shuffles *shuffles
	cohorts  []censusCohort // by the blank's cell, and then that of the tile kept apart
}

type censusCohort struct {
	// last holds the boards of the last layer, and next those of the one under way.
	seen, last, next bitmap
	inLast, inNext   int
}

// Census counts the boards at each distance from a goal whose blank is in the given cell.
// If progress is not nil, it is told after each layer how many boards have been reached.
func Census(ctx context.Context, size puzzle.Size, goalBlank, threads int, progress func(done, total uint64)) ([]uint64, error) {
	if size.Cells() > MaxCensusCells {
		return nil, fmt.Errorf("a %v board has %d cells, and a census takes at most %d", size, size.Cells(), MaxCensusCells)
	}
	// The counts are those of any turn of the board, and of any order of the goal's tiles.
	id, frame := Identify(size, grid.New(size).All()&^grid.SetOf(goalBlank), goalBlank, false)
	cells := size.Cells()
	c, goal := newCensus(id.Size), int(frame.Cell[goalBlank])*cells+id.Cells.First()
	c.cohorts[goal].seen[0], c.cohorts[goal].last[0], c.cohorts[goal].inLast = 1, 1, 1

	var counts []uint64
	done, total := uint64(0), uint64(cells*(cells-1))*uint64(factorial(cells-2))/2
	for count := uint64(1); count > 0; {
		counts, done = append(counts, count), done+count
		if progress != nil {
			progress(done, total)
		}
		var err error
		count, err = c.runLayer(ctx, threads)
		if err != nil {
			return nil, err
		}
	}
	return counts, nil
}

func newCensus(size puzzle.Size) *census {
	cells := size.Cells()
	ordered := cells - 2
	c := &census{grid: grid.New(size), shuffles: newShuffles(ordered, size.Width, newWordLayout(ordered)), cohorts: make([]censusCohort, cells*cells)}
	words := wordsOf(ordered)
	for i := range c.cohorts {
		if i/cells != i%cells {
			c.cohorts[i] = censusCohort{seen: make(bitmap, words), last: make(bitmap, words), next: make(bitmap, words)}
		}
	}
	return c
}

func (c *census) runLayer(ctx context.Context, threads int) (count uint64, err error) {
	var group errgroup.Group
	group.SetLimit(threads)
	for i := range c.cohorts {
		if c.cohorts[i].seen != nil {
			group.Go(func() error {
				c.advance(i)
				return ctx.Err()
			})
		}
	}
	err = group.Wait()
	for i := range c.cohorts {
		cohort := &c.cohorts[i]
		if cohort.inLast > 0 {
			clear(cohort.last)
		}
		cohort.last, cohort.next, cohort.inLast, cohort.inNext = cohort.next, cohort.last, cohort.inNext, 0
		count += uint64(cohort.inLast)
	}
	return count, err
}

// advance gives a cohort the unseen boards that are one move from the last layer.
func (c *census) advance(number int) {
	cohort, pulled := &c.cohorts[number], false
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		if neighbour, across, legal := c.move(number, m); legal && c.cohorts[neighbour].inLast > 0 {
			across.pull(cohort.next, c.cohorts[neighbour].last)
			pulled = true
		}
	}
	if pulled {
		cohort.inNext = keepFresh(cohort.next, cohort.seen)
	}
}

// move returns the cohort that a move of the blank leads to, and its shuffle.
func (c *census) move(cohort int, m puzzle.Move) (neighbour int, across *shuffle, legal bool) {
	cells := c.grid.Cells()
	blank, apart := cohort/cells, cohort%cells
	from := int(c.grid.Next[blank][m])
	switch from {
	case grid.Off:
		return 0, nil, false
	case apart:
		return from*cells + blank, c.shuffles[span{}.number()], true
	}
	set := c.grid.All() &^ grid.SetOf(blank, apart)
	moved := set ^ grid.SetOf(from, blank)
	return from*cells + apart, c.shuffles[span{set.Below(from), moved.Below(blank)}.number()], true
}
