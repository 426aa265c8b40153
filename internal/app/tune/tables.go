package tune

import (
	"context"
	"runtime"
	"slices"

	"taquin/internal/engine/ida"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/pdb"
	"taquin/puzzle"
)

// shape stands for any table of so many tiles.
func (t *tuner) shape(tiles int) pattern.ID {
	size := t.Goal.Size()
	upright := puzzle.Size{Width: min(size.Width, size.Height), Height: max(size.Width, size.Height)}
	return pattern.ID{Size: upright, Cells: 1<<tiles - 1, Classic: t.Kind == pdb.Classic}
}

// maxPlacings is a number beyond any machine, whose exact count of entries would be slow.
const maxPlacings = 1 << 39

func (t *tuner) bytesOf(tiles int) int64 {
	id := t.shape(tiles)
	if id.Placings() > maxPlacings {
		return int64(id.Placings() / 8)
	}
	return int64(t.indexes.For(id).Bytes())
}

// ids lists each table once: patterns that are turns of each other share one.
func (t *tuner) ids(divisions []division) (ids []pattern.ID) {
	for _, cells := range slices.Concat(divisions...) {
		id, _ := pattern.Identify(t.Goal.Size(), cells, t.Goal.Blank(), t.Kind == pdb.Classic)
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (t *tuner) bytes(divisions []division) (bytes int64) {
	for _, id := range t.ids(divisions) {
		bytes += t.bytesOf(id.Tiles())
	}
	return bytes
}

func (t *tuner) isBuilt(d division) bool {
	return !slices.ContainsFunc(t.ids([]division{d}), func(id pattern.ID) bool {
		_, found := t.kept.Find(id)
		return !found
	})
}

// engine returns the search of a candidate. It builds in memory the tables that are not kept.
func (t *tuner) engine(ctx context.Context, c *candidate) (*ida.Engine, error) {
	// Finding a table makes it the last to go.
	own := map[pattern.ID]*pattern.Table{}
	for _, id := range t.ids(c.divisions) {
		own[id], _ = t.kept.Find(id)
	}
	tables, err := lookup.Gather(t.Goal, c.divisions, t.Kind == pdb.Classic, func(id pattern.ID) (*pattern.Table, error) {
		if own[id] != nil {
			return own[id], nil
		}
		table, err := pattern.Build(ctx, id, &t.indexes, t.Threads, nil)
		if err != nil {
			return nil, err
		}
		// Tables lie outside the heap, so dropping them would not prompt a collection.
		_, dropped := t.kept.Add(id, table, int64(len(table.Data)))
		if dropped > 0 {
			runtime.GC()
		}
		return table, nil
	})
	if err != nil {
		return nil, err
	}
	return ida.New(lookup.New(tables, !t.NoMirror), ida.Settings{}), nil
}
