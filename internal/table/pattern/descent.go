package pattern

import (
	"errors"
	"runtime"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// ErrNoDescent means that a placing cannot reach the goal, or that a table is wrong.
var ErrNoDescent = errors.New("the table gives no way down to the goal")

// Descent finds the value of one entry. One bit an entry tells only whether a
// move goes up or down, so it walks down to the goal and counts the steps.
type Descent struct {
	Table *Table
	// Placing is the start. [Descend] changes it.
	Placing Placing
	// Value is the result.
	Value int

	home      [MaxTiles]uint8
	rank      int
	remainder uint8 // the current entry's value, right in its low two bits
	// homeward and untried hold, for each direction, the cells whose tile would
	// get nearer its home by going that way, and those that can go and have not been tried.
	homeward, untried [4]grid.Set
	done              bool

	// The move being tried.
	from, to, nextRank, nextEntry int
	nextKey                       Key
	stored                        uint8
}

// Descend sets each Value. The walks take turns, so their cache misses overlap.
func Descend(walks []Descent) error {
	defer runtime.KeepAlive(walks)
	for i := range walks {
		walks[i].begin()
	}
	for i := range walks {
		walks[i].stored = walks[i].Table.Read(walks[i].nextEntry)
	}
	for i := range walks {
		w := &walks[i]
		if w.Table.ID.Classic {
			w.Value, w.done = int(w.stored), true
		} else {
			w.remainder |= w.stored << 1
			w.arrive()
		}
	}
	for walking := true; walking; {
		walking = false
		for i := range walks {
			w := &walks[i]
			if w.done {
				continue
			}
			walking = true
			if !w.propose() || w.Value > Unreachable {
				return ErrNoDescent
			}
		}
		for i := range walks {
			w := &walks[i]
			if !w.done {
				w.nextEntry = w.Table.Entry(w.nextKey, w.from, w.nextRank)
			}
		}
		for i := range walks {
			walks[i].stored = walks[i].Table.Read(walks[i].nextEntry)
		}
		for i := range walks {
			w := &walks[i]
			if !w.done && w.Table.Follow(w.remainder, w.stored) == w.remainder-1 {
				w.step()
			}
		}
	}
	return nil
}

func (w *Descent) begin() {
	t, p := w.Table, &w.Placing
	for tile, cells := 0, t.ID.Cells; cells != 0; tile, cells = tile+1, cells&(cells-1) {
		w.home[tile] = uint8(cells.First())
	}
	w.Value, w.done, w.homeward = 0, false, [4]grid.Set{}
	w.rank = p.Rank()
	w.nextEntry = t.Entry(t.Index.Key(p.Cells), p.Blank, w.rank)
	// A value has the parity of the tiles' Manhattan distance.
	distance := 0
	for cell := range p.Cells.Each {
		distance += t.ID.Size.Distance(cell, int(w.home[p.Tile[cell]]))
		w.markHomeward(cell)
	}
	w.remainder = uint8(distance & 1)
}

func (w *Descent) markHomeward(cell int) {
	towards := &w.Table.Index.Grid.Towards[w.home[w.Placing.Tile[cell]]]
	for m := range w.homeward {
		w.homeward[m] = w.homeward[m]&^(1<<cell) | towards[m]&(1<<cell)
	}
}

// arrive lists the moves from the current entry.
func (w *Descent) arrive() {
	g, id, p := w.Table.Index.Grid, &w.Table.ID, &w.Placing
	region := g.Region(p.Cells, p.Blank)
	w.done = w.rank == 0 && p.Cells == id.Cells && region == id.Region
	w.untried = g.Into(region)
	for m := range w.untried {
		w.untried[m] &= p.Cells
	}
}

// propose picks a move to try. Homeward ones come first, since most of them go down.
func (w *Descent) propose() bool {
	pick := func(m int) uint64 { return uint64(w.untried[m] & w.homeward[m]) }
	vertical, horizontal := pick(0)|pick(3)<<32, pick(1)|pick(2)<<32
	if vertical|horizontal == 0 {
		vertical = uint64(w.untried[0]) | uint64(w.untried[3])<<32
		horizontal = uint64(w.untried[1]) | uint64(w.untried[2])<<32
	}
	var m puzzle.Move
	var choices uint64
	switch {
	case horizontal != 0:
		m, choices = puzzle.Left, horizontal
	case vertical != 0:
		m, choices = puzzle.Up, vertical
	default:
		return false
	}
	if uint32(choices) == 0 {
		m, choices = m.Opposite(), choices>>32
	}
	t, p := w.Table, &w.Placing
	w.from = grid.Set(choices).First()
	w.to = int(t.Index.Grid.Next[w.from][m])
	w.untried[m] &^= 1 << w.from
	w.nextRank = w.rank + p.rankChange(w.from, w.to)
	w.nextKey = t.Index.Key(p.Cells ^ 1<<w.from ^ 1<<w.to)
	return true
}

func (w *Descent) step() {
	p := &w.Placing
	p.Cells ^= 1<<w.from | 1<<w.to
	p.Tile[w.to], p.Blank = p.Tile[w.from], w.from
	w.rank = w.nextRank
	w.remainder--
	w.Value++
	w.markHomeward(w.to)
	w.arrive()
}
