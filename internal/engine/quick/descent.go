package quick

import "taquin/puzzle"

// descent searches depth first for a board whose estimate is 0.
type descent struct {
	*field
	meter *meter
	// change returns what a move would add to the estimate.
	change func(puzzle.Move) int
}

// descend plays at most some moves to that board, or reports that it cannot.
func (d *descent) descend(h, moves int, last puzzle.Move) bool {
	if h > moves || h == 0 {
		return h <= moves
	}
	children, found := 0, false
	for m := puzzle.Up; m <= puzzle.Down && !found && !d.meter.stopped; m++ {
		if m == last.Opposite() || !d.open[step(d.blank, m)] {
			continue
		}
		children++
		childH := h + d.change(m)
		if childH < moves {
			d.play(m)
			found = d.descend(childH, moves-1, m)
			if !found {
				d.rewind(len(d.path) - 1)
			}
		}
	}
	d.meter.count(1, children)
	return found
}
