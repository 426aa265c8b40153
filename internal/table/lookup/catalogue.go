package lookup

import (
	"context"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
)

const (
	// leftoverTiles is the most tiles whose table is made on the spot: that takes milliseconds.
	leftoverTiles = 4
	// maxCatalogue bounds the slots and the views of a catalogue.
	maxCatalogue = 240
)

// Catalogue returns a heuristic with every view that the same tables can give (Clausecker and
// Reinefeld, 2019, use the word). A table serves its pattern wherever a turn or a flip of the board
// puts it. A view takes such patterns until only a small one's tiles are left, and those get a new table.
// The views of h come first, and there are more than a search can read: see [Heuristic.Subset].
func (h *Heuristic) Catalogue(ctx context.Context) (*Heuristic, error) {
	tables := &Tables{goal: h.Goal, classic: h.Classic, loaded: map[pattern.ID]*pattern.Table{}}
	var large []grid.Set
	var hasSize [pattern.MaxTiles + 1]bool
	for _, slot := range h.Slots {
		id := slot.Table.ID
		tables.loaded[id], hasSize[id.Tiles()] = slot.Table, true
		for _, s := range grid.Symmetries(id.Size) {
			cells := s.Apply(id.Cells)
			if s.Image != h.Goal.Size() || id.Tiles() <= leftoverTiles || cells&grid.SetOf(h.Goal.Blank()) != 0 || slices.Contains(large, cells) {
				continue
			}
			if served, _ := tables.identify(cells); served == id {
				large = append(large, cells)
			}
		}
	}
	for _, view := range h.Views {
		var patterns []grid.Set
		for _, number := range view.Slots {
			patterns = append(patterns, h.Slots[number].Cells)
		}
		tables.partitions = append(tables.partitions, patterns)
	}
	var extend func(taken, others []grid.Set, left grid.Set)
	extend = func(taken, others []grid.Set, left grid.Set) {
		if left.Len() > leftoverTiles {
			for i, cells := range others {
				if cells&^left == 0 {
					extend(append(taken, cells), others[i+1:], left&^cells)
				}
			}
		} else if left == 0 {
			tables.partitions = append(tables.partitions, slices.Clone(taken))
		} else if hasSize[left.Len()] {
			tables.partitions = append(tables.partitions, append(slices.Clone(taken), left))
		}
	}
	extend(nil, large, h.Grid.All()&^grid.SetOf(h.Goal.Blank()))

	var indexes pattern.Indexes
	slots := map[grid.Set]bool{}
	for i, patterns := range tables.partitions {
		if len(slots)+len(patterns) > maxCatalogue || i == maxCatalogue {
			tables.partitions = tables.partitions[:i]
			break
		}
		for _, cells := range patterns {
			id, _ := tables.identify(cells)
			if slots[cells] = true; tables.loaded[id] == nil {
				table, err := pattern.Build(ctx, id, &indexes, 1, nil)
				if err != nil {
					return nil, err
				}
				tables.loaded[id] = table
			}
		}
	}
	return New(tables, false), nil
}

// Subset returns the heuristic of some of the views.
func (h *Heuristic) Subset(views []int) *Heuristic {
	subset := &Heuristic{Goal: h.Goal, Grid: h.Grid, Classic: h.Classic}
	for _, v := range views {
		var slots []Slot
		for _, number := range h.Views[v].Slots {
			slots = append(slots, h.Slots[number])
		}
		subset.addView(slots, h.Views[v].Mirrored)
	}
	return subset
}
