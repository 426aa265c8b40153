package grid

import "cmp"

// Slide takes the blank to a cell of its row or column. The same call with the two cells swapped undoes it.
func (g *Grid) Slide(tiles []uint8, blank, target int) {
	stride := cmp.Compare(target, blank)
	if (target-blank)*stride >= g.Width {
		stride *= g.Width
	}
	for ; blank != target; blank += stride {
		tiles[blank] = tiles[blank+stride]
	}
	tiles[target] = 0
}
