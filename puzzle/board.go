package puzzle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Board is an arrangement of tiles. It never changes: moves return a new Board.
// The zero Board has no cells.
type Board struct {
	size  Size
	tiles []uint16
	blank int
}

// NewBoard returns the board that has the given tiles, row by row, with 0 as
// the blank. Each tile from 0 to size.Cells()-1 must occur once.
func NewBoard(size Size, tiles []int) (Board, error) {
	if err := size.Validate(); err != nil {
		return Board{}, err
	}
	if len(tiles) != size.Cells() {
		return Board{}, fmt.Errorf("a %v board has %d cells, but %d are given", size, size.Cells(), len(tiles))
	}
	if err := checkPermutation(tiles); err != nil {
		return Board{}, err
	}
	return boardOf(size, tiles), nil
}

func boardOf(size Size, tiles []int) Board {
	b := Board{size: size, tiles: make([]uint16, len(tiles)), blank: slices.Index(tiles, 0)}
	for cell, tile := range tiles {
		b.tiles[cell] = uint16(tile)
	}
	return b
}

func checkPermutation(tiles []int) error {
	seen := make([]bool, len(tiles))
	fault := ""
	for _, tile := range tiles {
		switch {
		case tile >= 0 && tile < len(tiles) && !seen[tile]:
			seen[tile] = true
		case fault != "":
		case tile < 0 || tile >= len(tiles):
			fault = fmt.Sprintf("tile %d is outside 1 to %d", tile, len(tiles)-1)
		default:
			fault = tileName(tile) + " occurs more than once"
		}
	}
	if fault == "" {
		return nil
	}
	return errors.New(fault + ", and " + tileName(slices.Index(seen, false)) + " is missing")
}

func tileName(tile int) string {
	if tile == 0 {
		return "the blank"
	}
	return "tile " + strconv.Itoa(tile)
}

// Size returns the board's shape.
func (b Board) Size() Size { return b.size }

// Blank returns the cell that holds the blank.
func (b Board) Blank() int { return b.blank }

// Tile returns the tile in a cell.
func (b Board) Tile(cell int) int { return int(b.tiles[cell]) }

// Tiles returns a copy of the tiles, row by row.
func (b Board) Tiles() []int {
	tiles := make([]int, len(b.tiles))
	for cell, tile := range b.tiles {
		tiles[cell] = int(tile)
	}
	return tiles
}

// Positions returns the cell of each tile: the inverse of [Board.Tiles].
func (b Board) Positions() []int {
	cells := make([]int, len(b.tiles))
	for cell, tile := range b.tiles {
		cells[tile] = cell
	}
	return cells
}

// Equal reports whether two boards have the same shape and tiles.
func (b Board) Equal(other Board) bool {
	return b.size == other.size && slices.Equal(b.tiles, other.tiles)
}

// IllegalMoveError reports a move that would take the blank off the board.
type IllegalMoveError struct {
	Index int // of the move in its path, from 0
	Move  Move
}

func (e *IllegalMoveError) Error() string {
	return fmt.Sprintf("move %d is illegal: the blank cannot go %s", e.Index+1, e.Move.Name())
}

// Apply returns the board after the moves. At an illegal move it returns the
// board reached so far and an [*IllegalMoveError].
func (b Board) Apply(moves ...Move) (Board, error) {
	b = b.scratch()
	for i, m := range moves {
		_, ok := b.slide(m)
		if !ok {
			return b, &IllegalMoveError{i, m}
		}
	}
	return b, nil
}

// scratch returns a copy of the board that slide may change.
func (b Board) scratch() Board {
	b.tiles = slices.Clone(b.tiles)
	return b
}

// slide makes a move in place, if it is legal, and returns the tile that moved.
func (b *Board) slide(m Move) (tile int, ok bool) {
	if len(b.tiles) == 0 {
		return 0, false
	}
	next, ok := b.size.Neighbour(b.blank, m)
	if !ok {
		return 0, false
	}
	tile = b.Tile(next)
	b.tiles[b.blank], b.tiles[next], b.blank = b.tiles[next], 0, next
	return tile, true
}

// String returns the board on one line, such as "1 2 3/4 5 6/7 8 0".
func (b Board) String() string {
	text := make([]byte, 0, 3*len(b.tiles))
	for cell, tile := range b.tiles {
		if cell%b.size.Width > 0 {
			text = append(text, ' ')
		} else if cell > 0 {
			text = append(text, '/')
		}
		text = strconv.AppendUint(text, uint64(tile), 10)
	}
	return string(text)
}
