package fitted

import "taquin/puzzle"

// A board has the code of each cell's way, and anything for the blank's. The
// rest is not the board's: in a level, the next boards lie there.
type board [maxCells]uint16

// layout is a score for one size and one home of the blank. It mirrors the
// problem so that this home lies towards cell 0, as it did in the fitting.
type layout struct {
	*Score
	size             puzzle.Size
	mirrorX, mirrorY bool
	blankHome        Offset
	cells            []cell
	// homes describes a tile, by its way's code plus its cell's shift.
	homes [maxCodes]home
}

type home struct {
	weights *[maxClasses]int32 // of the tile's Home terms
	urgency int32
	key     uint32
}

type cell struct {
	// slides has those that may follow each move, and last all that are legal.
	slides [noMove + 1][]*slide
	at     Offset
}

// slide is a move of the blank from some cell.
type slide struct {
	window []windowCell
	key    node // the change in the key of the tile's cell
	// weight is the change in the Return and Zone terms.
	weight int32
	// The tile comes from a cell, which has a shift.
	from, shift uint16
	move        puzzle.Move
}

// windowCell is a cell near a slide, with the start of its place in a sheet.
type windowCell struct{ cell, start uint16 }

// windowStep is how many cells the kernel takes at a time. A window is filled up with the sheets' spare place.
const windowStep = 4

// noMove comes before the first move.
const noMove = puzzle.Move(4)

func newLayout(s *Score, p Problem) *layout {
	size, blankHome := p.Size, p.Homes[p.Blank]
	l := &layout{Score: s, size: size, cells: make([]cell, size.Cells())}
	l.mirrorX = 2*(blankHome%size.Width) >= size.Width
	l.mirrorY = 2*(blankHome/size.Width) >= size.Height
	for i := range l.cells {
		l.cells[i].at = Offset{i % size.Width, i / size.Width}
	}
	l.blankHome = l.place(blankHome)
	for i := range l.cells {
		c := &l.cells[i]
		l.homes[c.at.code()] = home{&s.zones[l.zone(c.at).index(outerZone)], s.weight(Urgency, c.at.minus(l.blankHome)), p.tileKey(l.mirror(i))}
		lists := new([noMove + 1][len(steps)]*slide)
		for last := range c.slides {
			c.slides[last] = lists[last][:0]
		}
		for m := range puzzle.Move(4) {
			l.addSlide(i, m)
		}
	}
	return l
}

// addSlide lists a move of the blank, if it is legal.
func (l *layout) addSlide(blank int, m puzzle.Move) {
	c := &l.cells[blank]
	at := c.at.plus(steps[m])
	from := l.cellAt(at)
	if from < 0 {
		return
	}
	weight := func(at Offset) int32 { return l.weight(Return, l.blankHome.minus(at)) + l.weight(Zone, l.zone(at)) }
	window := make([]windowCell, 0, places+windowStep)
	for place, o := range l.places[m] {
		other := l.cellAt(c.at.plus(o))
		if other >= 0 {
			window = append(window, windowCell{uint16(other), uint16(place * columns)})
		}
	}
	for len(window)%windowStep != 0 {
		window = append(window, windowCell{0, places * columns})
	}
	s := &slide{window, cellKey(l.mirror(blank)) - cellKey(l.mirror(from)), weight(at) - weight(c.at), uint16(from), at.shift(), m}
	for last := range c.slides {
		if puzzle.Move(last) != m.Opposite() {
			c.slides[last] = append(c.slides[last], s)
		}
	}
}

// zone gives each edge a zone of its own, and shares the others out evenly.
func (l *layout) zone(at Offset) Offset {
	along := func(i, length int) int {
		switch i {
		case 0:
			return -outerZone
		case length - 1:
			return outerZone
		}
		return (2*i-1)*(2*outerZone-1)/(2*(length-2)) + 1 - outerZone
	}
	return Offset{along(at.X, l.size.Width), along(at.Y, l.size.Height)}
}

// cellAt returns the cell at a place, or -1.
func (l *layout) cellAt(at Offset) int {
	if at.X < 0 || at.X >= l.size.Width || at.Y < 0 || at.Y >= l.size.Height {
		return -1
	}
	return at.Y*l.size.Width + at.X
}

// place returns where a cell of the problem lies once mirrored.
func (l *layout) place(cell int) Offset {
	at := l.cells[cell].at
	if l.mirrorX {
		at.X = l.size.Width - 1 - at.X
	}
	if l.mirrorY {
		at.Y = l.size.Height - 1 - at.Y
	}
	return at
}

// mirror takes a cell of the problem to one of the board, and back.
func (l *layout) mirror(cell int) int { return l.cellAt(l.place(cell)) }

// board returns a problem's board, and the cell of its blank.
func (l *layout) board(p Problem) (*board, int) {
	b := new(board)
	for cell, home := range p.Homes {
		b[l.mirror(cell)] = l.place(home).minus(l.place(cell)).code()
	}
	return b, l.mirror(p.Blank)
}

// unmirror turns moves of the board into moves of the problem.
func (l *layout) unmirror(path puzzle.Path) {
	for i, m := range path {
		if l.mirrorX && steps[m].X != 0 || l.mirrorY && steps[m].Y != 0 {
			path[i] = m.Opposite()
		}
	}
}

// play makes a move, given the cell that the blank goes to.
func (l *layout) play(b *board, blank int, m puzzle.Move) {
	step := steps[m&3]
	b[uint(blank-l.stride(step))%maxCells] = b[uint(blank)%maxCells] + step.shift()
}

// stride returns what an offset adds to a cell.
func (l *layout) stride(o Offset) int { return o.Y*l.size.Width + o.X }

// distance returns a board's Manhattan distance.
func (l *layout) distance(b *board, blank int) (sum int) {
	for _, code := range b[:len(l.cells)] {
		sum += wayOf(code).Steps()
	}
	return sum - wayOf(b[blank]).Steps()
}
