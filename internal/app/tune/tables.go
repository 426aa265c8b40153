package tune

import (
	"context"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// tables builds candidates' tables in memory, and keeps those used last.
type tables struct {
	goal     puzzle.Board
	classic  bool
	threads  int
	capacity int64
	indexes  pattern.Indexes
	kept     []*pattern.Table // the oldest first
}

// shape stands for any table of so many tiles.
func (s *tables) shape(tiles int) pattern.ID {
	size := s.goal.Size()
	upright := puzzle.Size{Width: min(size.Width, size.Height), Height: max(size.Width, size.Height)}
	return pattern.ID{Size: upright, Cells: 1<<tiles - 1, Classic: s.classic}
}

// maxPlacings is a number beyond any machine, whose exact count of entries would be slow.
const maxPlacings = 1 << 39

func (s *tables) bytesOf(tiles int) int64 {
	id := s.shape(tiles)
	if id.Placings() > maxPlacings {
		return int64(id.Placings() / 8)
	}
	return int64(s.indexes.For(id).Bytes())
}

// ids lists each table once: patterns that are turns of each other share one.
func (s *tables) ids(divisions []division) (ids []pattern.ID) {
	for _, cells := range slices.Concat(divisions...) {
		if id, _ := pattern.Identify(s.goal.Size(), cells, s.goal.Blank(), s.classic); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (s *tables) bytes(divisions []division) (bytes int64) {
	for _, id := range s.ids(divisions) {
		bytes += s.bytesOf(id.Tiles())
	}
	return bytes
}

func (s *tables) find(id pattern.ID) int {
	return slices.IndexFunc(s.kept, func(table *pattern.Table) bool { return table.ID == id })
}

func (s *tables) has(d division) bool {
	return !slices.ContainsFunc(s.ids([]division{d}), func(id pattern.ID) bool { return s.find(id) < 0 })
}

// load returns a candidate's tables, which are valid until the next call.
func (s *tables) load(ctx context.Context, divisions []division) (*lookup.Tables, error) {
	ids := s.ids(divisions)
	var used []*pattern.Table
	for _, id := range ids {
		if i := s.find(id); i >= 0 {
			used = append(used, s.kept[i])
			s.kept = slices.Delete(s.kept, i, i+1)
		}
	}
	room := s.capacity - s.bytes(divisions)
	for _, table := range s.kept {
		room -= int64(len(table.Data))
	}
	for room < 0 && len(s.kept) > 0 {
		room += int64(len(s.kept[0].Data))
		s.kept[0].Free()
		s.kept = s.kept[1:]
	}
	s.kept = append(s.kept, used...)

	partitions := make([][]grid.Set, len(divisions))
	for i, d := range divisions {
		partitions[i] = d
	}
	return lookup.Gather(s.goal, partitions, s.classic, func(id pattern.ID) (*pattern.Table, error) {
		if i := s.find(id); i >= 0 {
			return s.kept[i], nil
		}
		table, err := pattern.Build(ctx, id, &s.indexes, s.threads, nil)
		if err == nil {
			s.kept = append(s.kept, table)
		}
		return table, err
	})
}

func (s *tables) free() {
	for _, table := range s.kept {
		table.Free()
	}
	s.kept = nil
}
