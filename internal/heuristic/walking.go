package heuristic

import (
	"encoding/binary"
	"fmt"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// maxWalkingSide keeps the tables small: a side of 4 has 24,964 censuses, and a side of 5 has millions.
const maxWalkingSide = 4

// walkingDistance is Ken'ichiro Takahashi's heuristic. Forget the columns, and
// keep only a census of how many tiles of each home row lie in each row. Let the
// blank swap with any tile of the next row. The moves that this puzzle needs
// bound the vertical moves, and the same for columns bounds the horizontal ones.
//
// The memo holds the numbers of the two censuses.
type walkingDistance struct{ axes [2]walkingAxis }

// census has 3 bits for each pair of a line and a home line.
type census uint64

func censusUnit(line, home int) census { return 1 << (3 * (line*maxWalkingSide + home)) }

type walkingAxis struct {
	lineOf, homeOf [grid.MaxCells]uint8 // by cell, and by tile
	number         map[census]uint16
	distance       []uint8
	// next is indexed by census, by whether the blank goes forward, and by the moved tile's home.
	next [][2][maxWalkingSide]uint16
}

// WalkingDistance returns the walking distance, for boards of up to 4x4.
func WalkingDistance(goal puzzle.Board) (Evaluator, error) {
	size := goal.Size()
	if max(size.Width, size.Height) > maxWalkingSide {
		return nil, fmt.Errorf("walking distance takes boards of up to 4x4, and this one is %v: use linear-conflict or pdb", size)
	}
	w := new(walkingDistance)
	rows, columns := &w.axes[0], &w.axes[1]
	for cell, tile := range goal.Tiles() {
		rows.lineOf[cell], columns.lineOf[cell] = uint8(cell/size.Width), uint8(cell%size.Width)
		rows.homeOf[tile], columns.homeOf[tile] = rows.lineOf[cell], columns.lineOf[cell]
	}
	rows.explore(goal, size.Height)
	columns.explore(goal, size.Width)
	return w, nil
}

func (a *walkingAxis) count(tiles []uint8) census {
	var c census
	for cell, tile := range tiles {
		if tile != 0 {
			c += censusUnit(int(a.lineOf[cell]), int(a.homeOf[tile]))
		}
	}
	return c
}

// explore numbers every census, by breadth-first search from the goal's.
func (a *walkingAxis) explore(goal puzzle.Board, lines int) {
	type state struct {
		census census
		blank  int
	}
	states := []state{{a.count(grid.Tiles(goal)), int(a.homeOf[0])}}
	a.number, a.distance = map[census]uint16{states[0].census: 0}, []uint8{0}
	for i := 0; i < len(states); i++ {
		from := states[i]
		var next [2][maxWalkingSide]uint16
		for forward, line := range [2]int{from.blank - 1, from.blank + 1} {
			if line < 0 || line >= lines {
				continue
			}
			for home := range lines {
				if from.census&(7*censusUnit(line, home)) == 0 {
					continue
				}
				to := from.census - censusUnit(line, home) + censusUnit(from.blank, home)
				number, known := a.number[to]
				if !known {
					number = uint16(len(states))
					a.number[to] = number
					states, a.distance = append(states, state{to, line}), append(a.distance, a.distance[i]+1)
				}
				next[forward][home] = number
			}
		}
		a.next = append(a.next, next)
	}
}

// tableBytes counts each census, its number, its distance and its moves.
func (w *walkingDistance) tableBytes() int64 {
	const perCensus = 8 + 2 + 1 + 2*2*maxWalkingSide
	return perCensus * int64(len(w.axes[0].distance)+len(w.axes[1].distance))
}

func (*walkingDistance) MemoSize() int { return 4 }

func (w *walkingDistance) Evaluate(tiles []uint8, memo []byte) int {
	value := 0
	for i := range w.axes {
		axis := &w.axes[i]
		number := axis.number[axis.count(tiles)]
		binary.LittleEndian.PutUint16(memo[2*i:], number)
		value += int(axis.distance[number])
	}
	return value
}

func (w *walkingDistance) Children(parent *Parent, targets []uint8, values []int, memos []byte) {
	rows, columns := &w.axes[0], &w.axes[1]
	for i, target := range targets {
		row := binary.LittleEndian.Uint16(parent.Memo)
		column := binary.LittleEndian.Uint16(parent.Memo[2:])
		tile, forward := parent.Tiles[target], 0
		if int(target) > parent.Blank {
			forward = 1
		}
		if rows.lineOf[target] != rows.lineOf[parent.Blank] {
			row = rows.next[row][forward][rows.homeOf[tile]]
		} else {
			column = columns.next[column][forward][columns.homeOf[tile]]
		}
		binary.LittleEndian.PutUint32(memos[4*i:], uint32(row)|uint32(column)<<16)
		values[i] = int(rows.distance[row]) + int(columns.distance[column])
	}
}
