package walled

import (
	"math/rand/v2"
	"slices"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// Any solvable board can be finished three tiles at a time. A twist is a trip of the blank
// that rotates three tiles and leaves all others, as one round a square of four cells does.
// To rotate any three, bring them to a twist, make it, and undo the moves that brought them.

// trio is the blank's cell, and then the cells of three tiles.
type trio [4]uint8

// after returns where they are once the blank has gone to a neighbouring cell.
func (t trio) after(to int) trio {
	for i := range t {
		if int(t[i]) == to {
			t[i] = t[0]
		}
	}
	t[0] = uint8(to)
	return t
}

// rank takes no heed of the tiles' order.
func (t trio) rank(cells int) int {
	low, high := int(min(t[1], t[2], t[3])), int(max(t[1], t[2], t[3]))
	middle := int(t[1]) + int(t[2]) + int(t[3]) - low - high
	return (high*(high-1)*(high-2)/6+middle*(middle-1)/2+low)*cells + int(t[0])
}

// finisher solves the boards of one maze, in many moves.
type finisher struct {
	*grid.Maze
	twists map[int]puzzle.Path // by rank
	// towards holds, by rank, 1 more than the move that leads nearest to a twist. It is filled breadth first, as far as is needed.
	towards []uint8
	queue   []trio
}

func newFinisher(maze *grid.Maze, blank int) *finisher {
	n := maze.Cells()
	f := &finisher{Maze: maze, twists: map[int]puzzle.Path{}, towards: make([]uint8, n*(n-1)*(n-2)/6*n)}
	for _, part := range maze.Parts(blank) {
		found := false
		for _, cell := range append(part.Cells, part.Door) {
			for _, square := range []puzzle.Path{{puzzle.Right, puzzle.Down, puzzle.Left, puzzle.Up}, {puzzle.Left, puzzle.Up, puzzle.Right, puzzle.Down}} {
				moved := f.moved(cell, square)
				if len(moved) == 3 && slices.Contains(part.Cells, moved[1]) && slices.Contains(part.Cells, moved[0]) {
					found = true
					f.addTwist(cell, square)
				}
			}
		}
		if !found && !part.Ring && len(part.Cells) > 1 {
			f.addTwist(part.Door, f.longTwist(part))
		}
	}
	return f
}

func (f *finisher) addTwist(blank int, trip puzzle.Path) {
	moved := f.moved(blank, trip)
	t := trio{uint8(blank), uint8(moved[0]), uint8(moved[1]), uint8(moved[2])}
	f.twists[t.rank(f.Cells())], f.towards[t.rank(f.Cells())], f.queue = trip, 1, append(f.queue, t)
}

// moved returns the cells whose tiles a trip changes, or nil if it is illegal.
func (f *finisher) moved(blank int, trip puzzle.Path) (cells []int) {
	var tiles [MaxCells]int
	for cell := range tiles {
		tiles[cell] = cell
	}
	for _, m := range trip {
		to, legal := f.Neighbour(blank, m)
		if !legal {
			return nil
		}
		tiles[blank], tiles[to], blank = tiles[to], tiles[blank], to
	}
	for cell, tile := range tiles {
		if tile != cell {
			cells = append(cells, cell)
		}
	}
	return cells
}

// longTwist finds a twist in a part that has no square. The commutator of two loops that share a
// stretch moves three or four tiles. That of two trips that have just one tile in common moves three.
func (f *finisher) longTwist(part grid.Part) puzzle.Path {
	commutator := func(a, b puzzle.Path) puzzle.Path { return join(a, b, a.Reversed(), b.Reversed()) }
	var loops, seeds []puzzle.Path
	for _, cell := range part.Cells {
		for _, exit := range f.Exits[cell] {
			loop := join(f.Route(cell, part.Door).Reversed(), puzzle.Path{exit.Move}, f.Route(exit.To, part.Door))
			if len(loop) > 0 {
				loops = append(loops, loop)
			}
		}
	}
	for _, a := range loops {
		for _, b := range loops {
			seed := commutator(a, b)
			moved := len(f.moved(part.Door, seed))
			if moved == 3 {
				return seed
			} else if moved == 4 {
				seeds = append(seeds, seed)
			}
		}
	}
	seed := slices.MinFunc(seeds, func(a, b puzzle.Path) int { return len(a) - len(b) })
	rng := rand.New(rand.NewPCG(1, 1))
	for tries := 0; ; tries++ {
		var shuffle puzzle.Path
		for range 1 + tries/8 {
			shuffle = join(shuffle, loops[rng.IntN(len(loops))])
		}
		trip := commutator(seed, join(shuffle, seed, shuffle.Reversed()))
		if len(f.moved(part.Door, trip)) == 3 {
			return trip
		}
	}
}

// join puts paths together, without the moves that cancel.
func join(paths ...puzzle.Path) puzzle.Path {
	whole := puzzle.Path{}
	for _, m := range slices.Concat(paths...) {
		last := len(whole) - 1
		if last >= 0 && whole[last] == m.Opposite() {
			whole = whole[:last]
		} else {
			whole = append(whole, m)
		}
	}
	return whole
}

// rotation returns a trip that rotates the tiles of a trio, one way or the other.
func (f *finisher) rotation(t trio) puzzle.Path {
	cells := f.Cells()
	for ; f.towards[t.rank(cells)] == 0; f.queue = f.queue[1:] {
		for _, exit := range f.Exits[f.queue[0][0]] {
			next := f.queue[0].after(exit.To)
			known := &f.towards[next.rank(cells)]
			if *known == 0 {
				*known, f.queue = 1+uint8(exit.Move.Opposite()), append(f.queue, next)
			}
		}
	}
	var setup puzzle.Path
	for f.twists[t.rank(cells)] == nil {
		m := puzzle.Move(f.towards[t.rank(cells)] - 1)
		to, _ := f.Neighbour(int(t[0]), m)
		setup, t = append(setup, m), t.after(to)
	}
	return join(setup, f.twists[t.rank(cells)], setup.Reversed())
}

// finish returns moves that bring the goal's tiles into the cells that are wanted. The board must be able to reach the goal.
func (f *finisher) finish(board, goal puzzle.Board, isWanted func(cell int) bool) puzzle.Path {
	path := puzzle.Path{}
	play := func(moves puzzle.Path) {
		board, _ = board.Apply(moves...)
		path = append(path, moves...)
	}
	isWrong := func(cell int) bool { return isWanted(cell) && board.Tile(cell) != goal.Tile(cell) }
	homes := goal.Positions()
	play(f.Route(board.Blank(), goal.Blank()))
	for _, part := range f.Parts(goal.Blank()) {
		wrong := slices.DeleteFunc(slices.Clone(part.Cells), func(cell int) bool { return !isWrong(cell) })
		if len(wrong) == 0 {
			continue
		}
		approach := f.Route(goal.Blank(), part.Door)
		play(approach)
		if part.Ring {
			play(f.turn(part, slices.Index(part.Cells, board.Positions()[goal.Tile(part.Cells[0])])))
		}
		for i := slices.IndexFunc(part.Cells, isWrong); i >= 0; i = slices.IndexFunc(part.Cells, isWrong) {
			cell := part.Cells[i]
			from, third := board.Positions()[goal.Tile(cell)], homes[board.Tile(cell)]
			if third == from {
				// The tiles are an even number of swaps from home, so there is another.
				third = part.Cells[slices.IndexFunc(part.Cells, func(other int) bool {
					return other != cell && other != from && board.Tile(other) != goal.Tile(other)
				})]
			}
			trip := f.rotation(trio{uint8(part.Door), uint8(cell), uint8(from), uint8(third)})
			after, _ := board.Apply(trip...)
			if after.Tile(cell) != goal.Tile(cell) {
				trip = trip.Reversed()
			}
			play(trip)
		}
		play(approach.Reversed())
	}
	return join(path)
}

// turn returns the rounds of a ring that bring each tile back by so many of its cells.
func (f *finisher) turn(ring grid.Part, by int) puzzle.Path {
	var round puzzle.Path
	at := ring.Door
	for _, cell := range append(ring.Cells, ring.Door) {
		round, at = append(round, f.Route(at, cell)...), cell
	}
	back := len(ring.Cells) - by
	if back < by {
		round, by = round.Reversed(), back
	}
	return slices.Repeat(round, by)
}
