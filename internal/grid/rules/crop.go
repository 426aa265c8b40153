package rules

import (
	"slices"

	"taquin/puzzle"
)

// Crop returns the question of a board with the walls of Goal on a smaller board that has none, if the other tiles fill a
// rectangle. Its tiles are numbered anew, in the same order, so there must be no costs.
func (g *Game) Crop(board puzzle.Board) (small, goal puzzle.Board, r puzzle.Rules, ok bool) {
	if !g.Has(Walls) || g.Has(Costs) {
		return small, goal, r, false
	}
	var cells, tiles []int
	for cell, tile := range g.Goal.Tiles() {
		if !g.IsLocked(tile) {
			cells, tiles = append(cells, cell), append(tiles, tile)
		}
	}
	width, first, last := g.Goal.Size().Width, cells[0], cells[len(cells)-1]
	size := puzzle.Size{Width: last%width - first%width + 1, Height: last/width - first/width + 1}
	isOutside := func(cell int) bool { return cell%width < first%width || cell%width > last%width }
	if size.Validate() != nil || size.Cells() != len(cells) || slices.ContainsFunc(cells, isOutside) {
		return small, goal, r, false
	}
	slices.Sort(tiles)
	cut := func(whole puzzle.Board) puzzle.Board {
		kept := make([]int, len(cells))
		for i, cell := range cells {
			kept[i], _ = slices.BinarySearch(tiles, whole.Tile(cell))
		}
		part, _ := puzzle.NewBoard(size, kept)
		return part
	}
	if g.Has(Slides) {
		r.Metric = puzzle.MultiTile
	}
	for i, cell := range cells {
		if g.Wants(cell) == Any {
			r.Open = append(r.Open, i)
		}
		if g.Has(AlikeTiles) && i > 0 {
			r.Labels = append(r.Labels, g.Label(tiles[i]))
		}
	}
	return cut(board), cut(g.Goal), r, true
}
