package fitted

import "taquin/puzzle"

// Offset is a number of columns and of rows.
type Offset struct{ X, Y int }

// steps holds the blank's step for each move.
var steps = [4]Offset{puzzle.Up: {0, -1}, puzzle.Left: {-1, 0}, puzzle.Right: {1, 0}, puzzle.Down: {0, 1}}

func (o Offset) plus(p Offset) Offset  { return Offset{o.X + p.X, o.Y + p.Y} }
func (o Offset) minus(p Offset) Offset { return Offset{o.X - p.X, o.Y - p.Y} }

// Steps returns the offset's Manhattan length.
func (o Offset) Steps() int { return max(o.X, -o.X) + max(o.Y, -o.Y) }

// Clamp brings both coordinates within a radius.
func (o Offset) Clamp(radius int) Offset {
	return Offset{min(max(o.X, -radius), radius), min(max(o.Y, -radius), radius)}
}

// turn applies one of the square's eight symmetries. The first two keep the diagonal.
func (o Offset) turn(symmetry int) Offset {
	if symmetry&1 != 0 {
		o.X, o.Y = o.Y, o.X
	}
	return Offset{o.X * (1 - symmetry&2), o.Y * (1 - symmetry&4/2)}
}

func offsetsWithin(radius int) int { return (2*radius + 1) * (2*radius + 1) }

// index numbers the offsets within a radius row by row, and clamps the others.
func (o Offset) index(radius int) int {
	o = o.Clamp(radius)
	return (o.Y+radius)*(2*radius+1) + o.X + radius
}

func offsetAt(index, radius int) Offset {
	return Offset{index%(2*radius+1) - radius, index/(2*radius+1) - radius}
}

// code writes a way as one number, to which the shift of an offset can be added.
func (o Offset) code() uint16  { return uint16(o.index(MaxSide - 1)) }
func (o Offset) shift() uint16 { return uint16(o.Y*(2*MaxSide-1) + o.X) }
func wayOf(code uint16) Offset { return offsetAt(int(code), MaxSide-1) }

func (o Offset) class() uint8 { return uint8(o.index(near)) }
