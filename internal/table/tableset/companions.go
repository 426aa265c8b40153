package tableset

import (
	"context"
	"math"

	"taquin/internal/table/lookup"
	"taquin/internal/table/partition"
	"taquin/internal/table/pattern"
	"taquin/internal/table/store"
	"taquin/puzzle"
)

// isTailored reports whether a long search of some size repays choosing other views of the recommended tables.
func isTailored(size puzzle.Size) bool { return size.Cells() > 16 && min(size.Width, size.Height) >= 4 }

// companionsOf lists the [lookup.Companions] of some tables. With large set, it adds
// the [partition.Reserves], or returns nil if there are none.
func companionsOf(given []pattern.ID, large bool) (companions []store.Spec) {
	var reserves []pattern.ID
	if large {
		reserves = partition.Reserves(given[0].Size)
	}
	if large && reserves == nil {
		return nil
	}
	for _, id := range append(lookup.Companions(given), reserves...) {
		companions = append(companions, specOf(id, 0))
	}
	return companions
}

// searchRoom is the memory that the reserves must leave free.
const searchRoom = 400 << 20

// loadCompanions builds the small tables that are missing, since each takes only a moment.
func (set *Set) loadCompanions(ctx context.Context, s *store.Store, building Building, large bool) (loaded []*pattern.Table, err error) {
	request := store.Request{
		Specs: set.companions(large), Title: "further patterns", Command: set.Command,
		BuildLimit: set.unasked, InMemory: building == InMemory, Small: !large,
	}
	if building == Always {
		request.BuildLimit = math.MaxUint64
	}
	if large && request.Specs != nil {
		request.Room = searchRoom
	}
	tables, err := s.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, spec := range request.Specs {
		loaded = append(loaded, tables[spec.Name].Owner.(*pattern.Table))
	}
	return loaded, nil
}
