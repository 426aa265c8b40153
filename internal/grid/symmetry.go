package grid

import "taquin/puzzle"

// Symmetry turns or mirrors a board. A transposing one swaps its sides.
type Symmetry struct {
	// Image is the size of the turned board.
	Image puzzle.Size
	// Cell gives the image of each cell.
	Cell [MaxCells]uint8
	// Transposes reports whether rows become columns.
	Transposes bool
}

// Symmetries returns the eight ways to turn and mirror a board, the identity first.
func Symmetries(size puzzle.Size) [8]Symmetry {
	var all [8]Symmetry
	for i := range all {
		s := Symmetry{Image: size, Transposes: i&4 != 0}
		if s.Transposes {
			s.Image = puzzle.Size{Width: size.Height, Height: size.Width}
		}
		for cell := range size.Cells() {
			row, column := cell/size.Width, cell%size.Width
			if i&1 != 0 {
				column = size.Width - 1 - column
			}
			if i&2 != 0 {
				row = size.Height - 1 - row
			}
			if s.Transposes {
				row, column = column, row
			}
			s.Cell[cell] = uint8(row*s.Image.Width + column)
		}
		all[i] = s
	}
	return all
}

// Apply returns the image of a set of cells.
func (s *Symmetry) Apply(cells Set) Set {
	var image Set
	for cell := range cells.Each {
		image |= 1 << s.Cell[cell]
	}
	return image
}

// Mirror returns the reflection in a diagonal that leaves cell in place. Only a
// square board with cell on a diagonal has one.
func Mirror(size puzzle.Size, cell int) (Symmetry, bool) {
	all := Symmetries(size)
	for _, s := range []Symmetry{all[4], all[7]} {
		if s.Image == size && int(s.Cell[cell]) == cell {
			return s, true
		}
	}
	return Symmetry{}, false
}
