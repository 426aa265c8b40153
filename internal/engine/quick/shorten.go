package quick

import "taquin/puzzle"

// The stretches of the first pass have this many moves, and each pass adds some.
const firstStretch, stretchGrowth = 12, 4

// shortener replaces stretches of a solution by shorter ones, which it finds by
// depth-first search with Manhattan distance. The last stretch ends at the goal,
// so a solution's ending becomes optimal.
type shortener struct {
	*field
	// end is the board at the end of the stretch.
	end   *field
	meter *meter
}

// shorten goes once along a solution, and leaves one on the field that is no longer.
func (f *field) shorten(path puzzle.Path, stretch int, m *meter) {
	f.restart()
	s := shortener{f, &field{tile: f.tile, at: f.at, blank: f.blank}, m}
	from, to, apart := 0, 0, 0
	for from < len(path) && !m.stopped {
		for ; to < min(from+stretch, len(path)); to++ {
			apart += s.end.drift(path[to], f)
			s.end.slide(path[to])
		}
		// All ways between two boards have the same parity.
		if s.descend(apart, to-from-2, puzzle.Down+1) {
			from, apart = to, 0
			continue
		}
		for next := min(from+stretch/3, to); from < next; from++ {
			apart += f.drift(path[from], s.end)
			f.play(path[from])
		}
	}
	f.play(path[from:]...)
}

// drift returns what a move would add to the Manhattan distance from another board.
func (f *field) drift(m puzzle.Move, other *field) int {
	from := step(f.blank, m)
	target := other.at[f.tile[from]&mask]
	return distance(f.blank, target) - distance(from, target)
}

// descend plays at most some moves to the end of the stretch, or reports that it cannot.
func (s *shortener) descend(apart, moves int, last puzzle.Move) bool {
	if apart > moves || apart == 0 {
		return apart <= moves
	}
	children, found := 0, false
	for m := puzzle.Up; m <= puzzle.Down && !found && !s.meter.stopped; m++ {
		if m == last.Opposite() || !s.open[step(s.blank, m)] {
			continue
		}
		children++
		if apart := apart + s.drift(m, s.end); apart < moves {
			s.play(m)
			found = s.descend(apart, moves-1, m)
			if !found {
				s.rewind(len(s.path) - 1)
			}
		}
	}
	s.meter.expand(children)
	return found
}
