package pdb

import (
	"errors"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/puzzle"
)

// Database is the tables of a partition, in memory. It is safe for concurrent use.
type Database lookup.Tables

// Digests identifies the contents of the tables, one digest for each.
func (d *Database) Digests() []string {
	var digests []string
	for _, table := range (*lookup.Tables)(d).Distinct() {
		if table.Digest != "" {
			digests = append(digests, table.Digest)
		}
	}
	return digests
}

// Bytes returns the memory that the tables take.
func (d *Database) Bytes() (bytes int64) {
	for _, table := range (*lookup.Tables)(d).Distinct() {
		bytes += int64(len(table.Data))
	}
	return bytes
}

// Sum is one way of adding tables up to a lower bound.
type Sum struct {
	// Mirrored marks the lookup on the board mirrored in its diagonal.
	Mirrored bool
	Shares   []Share
	Total    int
}

// Share is one table's part of a [Sum]: the least number of moves of these tiles.
type Share struct {
	Tiles []int
	Moves int
}

// Explain returns every sum for a solvable board. The heuristic is the greatest of them.
func (d *Database) Explain(board puzzle.Board) ([]Sum, error) {
	h := lookup.New((*lookup.Tables)(d), true)
	if reason := puzzle.WhyUnsolvable(board, h.Goal); reason != "" {
		return nil, errors.New(reason)
	}
	values := make([]uint8, len(h.Slots))
	if err := h.Values(grid.Tiles(board), values); err != nil {
		return nil, err
	}
	sums := make([]Sum, len(h.Views))
	for i, view := range h.Views {
		sums[i] = Sum{Mirrored: view.Mirrored, Total: view.Sum(values)}
		for _, slot := range view.Slots {
			share := Share{Moves: int(values[slot])}
			for _, tile := range slices.Sorted(slices.Values(h.Slots[slot].Tiles)) {
				share.Tiles = append(share.Tiles, int(tile))
			}
			sums[i].Shares = append(sums[i].Shares, share)
		}
	}
	return sums, nil
}
