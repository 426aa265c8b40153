// Package puzzle describes sliding-tile boards, their moves and their goals.
//
// These conventions hold throughout Taquin. A cell is a place on the board,
// numbered row by row from 0. A tile is what lies in a cell, and tile 0 is the
// blank. A move names the direction in which the blank goes.
package puzzle

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxSide is the greatest width or height of a board.
const MaxSide = 64

// Size is the shape of a board: Width columns by Height rows.
type Size struct {
	Width, Height int
}

var timesSigns = strings.NewReplacer("X", "x", "×", "x", "*", "x")

// ParseSize reads a size written as columns x rows, such as "4x3".
func ParseSize(text string) (Size, error) {
	sides := strings.Split(timesSigns.Replace(text), "x")
	if len(sides) == 2 {
		width, widthErr := strconv.Atoi(strings.TrimSpace(sides[0]))
		height, heightErr := strconv.Atoi(strings.TrimSpace(sides[1]))
		if widthErr == nil && heightErr == nil {
			size := Size{width, height}
			return size, size.Validate()
		}
	}
	return Size{}, fmt.Errorf("size %q is not columns x rows, such as 4x4", text)
}

// Validate reports a side that is less than 2 or more than [MaxSide].
func (s Size) Validate() error {
	if min(s.Width, s.Height) < 2 || max(s.Width, s.Height) > MaxSide {
		return fmt.Errorf("size %v is out of range: each side must be from 2 to %d", s, MaxSide)
	}
	return nil
}

// Cells returns the number of cells, the blank's included.
func (s Size) Cells() int { return s.Width * s.Height }

// Neighbour returns the cell next to cell in the direction of m, if there is one.
func (s Size) Neighbour(cell int, m Move) (int, bool) {
	switch m {
	case Up:
		return cell - s.Width, cell >= s.Width
	case Left:
		return cell - 1, cell%s.Width > 0
	case Right:
		return cell + 1, cell%s.Width < s.Width-1
	case Down:
		return cell + s.Width, cell+s.Width < s.Cells()
	}
	return cell, false
}

// Distance returns the Manhattan distance between two cells.
func (s Size) Distance(a, b int) int {
	rows, columns := a/s.Width-b/s.Width, a%s.Width-b%s.Width
	return max(rows, -rows) + max(columns, -columns)
}

// String returns the size in the form that [ParseSize] reads.
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }
