package tableset

import (
	"context"
	"math"

	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/internal/table/store"
	"taquin/puzzle"
)

// isTailored reports whether a long search of some size repays choosing other views of the recommended tables.
func isTailored(size puzzle.Size) bool { return size.Cells() > 16 && min(size.Width, size.Height) >= 4 }

// companionsOf lists the [lookup.Companions] of some tables, whose views have so many patterns.
func companionsOf(specs []store.Spec, patterns int) (companions []store.Spec) {
	var given []pattern.ID
	for _, spec := range store.Distinct(specs) {
		given = append(given, spec.(patternSpec).id)
	}
	for _, id := range lookup.Companions(given[0].Size, given, patterns+lookup.MorePatterns) {
		companions = append(companions, specOf(id))
	}
	return companions
}

// loadCompanions builds what is missing, since each table takes only a moment.
func (set *Set) loadCompanions(ctx context.Context, s *store.Store, inMemory bool) (loaded []*pattern.Table, err error) {
	specs := set.companions()
	tables, err := s.Load(ctx, store.Request{
		Specs: specs, Title: "the small patterns for long searches", Command: set.Command,
		BuildLimit: math.MaxUint64, InMemory: inMemory, Small: true,
	})
	if err != nil {
		return nil, err
	}
	for _, spec := range specs {
		loaded = append(loaded, tables[spec.Name()].Owner.(*pattern.Table))
	}
	return loaded, nil
}
