package ida

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

// Library is a heuristic's tables, and the small ones that make views of them for any goal.
// It loads those when a search first repays them. It is safe for concurrent use.
type Library struct {
	given *lookup.Heuristic
	// begin starts the load, which serves all searches, so none of them may cancel it.
	begin  func()
	loaded chan struct{}

	// larger, which may be nil, also has the tables that only the longest searches repay.
	larger *Library
	// told reports that a search has been given the load's error.
	told atomic.Bool

	err   error
	atlas *atlas
	// catalogues are indexed by breadth, and by the cell of the goal's blank.
	catalogues [wide + 1][grid.MaxCells]func() *lookup.Catalogue
}

// breadth is the number of patterns that a view may have beyond those of the given views.
type breadth int

const (
	narrow breadth = iota // up to some hundreds of views of the 24-puzzle
	wide                  // up to a hundred thousand
)

// NewLibrary returns the library of a heuristic with zero-aware tables. load supplies their [lookup.Companions].
func NewLibrary(given *lookup.Heuristic, load func() ([]*pattern.Table, error)) *Library {
	l := &Library{given: given, loaded: make(chan struct{})}
	l.begin = sync.OnceFunc(func() {
		go func() {
			defer close(l.loaded)
			l.err = l.fill(load)
		}()
	})
	return l
}

func (l *Library) fill(load func() ([]*pattern.Table, error)) error {
	companions, err := load()
	if err != nil || companions == nil {
		return cmp.Or(err, errNoLibrary)
	}
	tables, err := pattern.Pack(slices.Concat(l.given.Tables(), companions))
	if err != nil {
		return err
	}
	g := l.given.Grid
	for more := range l.catalogues {
		for blank := range g.Cells() {
			l.catalogues[more][blank] = sync.OnceValue(func() *lookup.Catalogue {
				return lookup.NewCatalogue(g.Size, blank, tables, len(l.given.Views[0].Slots)+more)
			})
		}
	}
	l.atlas = newAtlas(tables)
	return nil
}

// open waits for the tables.
func (l *Library) open(ctx context.Context) error {
	l.begin()
	select {
	case <-l.loaded:
		if l.err != nil && l.told.Swap(true) {
			return errNoLibrary
		}
		return l.err
	case <-ctx.Done():
		return ctx.Err()
	}
}
