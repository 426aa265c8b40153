package grid

// Stride returns the difference between neighbouring cells on the way along a row or column.
func (g *Grid) Stride(from, to int) int {
	switch gap := to - from; {
	case gap >= g.Width:
		return g.Width
	case gap <= -g.Width:
		return -g.Width
	case gap > 0:
		return 1
	}
	return -1
}

// Slide takes the blank to a cell of its row or column. The same call with the two cells swapped undoes it.
func (g *Grid) Slide(tiles []uint8, blank, target int) {
	for stride := g.Stride(blank, target); blank != target; blank += stride {
		tiles[blank] = tiles[blank+stride]
	}
	tiles[target] = 0
}
