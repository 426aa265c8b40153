package boardtext

import (
	"cmp"
	"slices"
)

// OpenCell is the label of a goal's cell that may hold any tile.
const OpenCell = -1

// numbered gives each cell a tile of its own, in the order of the labels and
// then of the cells. Open cells come last, and the last of them is the blank if no other is.
func numbered(labels []int) []int {
	order := make([]int, len(labels))
	for cell := range order {
		order[cell] = cell
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(uint(labels[a]), uint(labels[b])) })
	tiles, first := make([]int, len(labels)), 1
	if labels[order[0]] == 0 {
		first = 0
	}
	for rank, cell := range order {
		tiles[cell] = (first + rank) % len(labels)
	}
	return tiles
}
