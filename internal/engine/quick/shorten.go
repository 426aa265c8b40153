package quick

import "taquin/puzzle"

// The stretches of the first pass have this many moves, and each pass adds some.
const firstStretch, stretchGrowth = 12, 4

// shorten goes once along a solution, and leaves one on the field that is no longer. It replaces
// stretches by shorter ones, which it finds with Manhattan distance. The last stretch ends
// at the goal, so a solution's ending becomes optimal.
func (f *field) shorten(path puzzle.Path, stretch int, m *meter) {
	f.restart()
	end := &field{tile: f.tile, at: f.at, blank: f.blank} // the board at the end of the stretch
	s := descent{f, m, func(m puzzle.Move) int { return f.drift(m, end) }}
	from, to, apart := 0, 0, 0
	for from < len(path) && !m.stopped {
		for ; to < min(from+stretch, len(path)); to++ {
			apart += end.drift(path[to], f)
			end.slide(path[to])
		}
		// All ways between two boards have the same parity.
		if s.descend(apart, to-from-2, puzzle.Down+1) {
			from, apart = to, 0
			continue
		}
		for next := min(from+stretch/3, to); from < next; from++ {
			apart += f.drift(path[from], end)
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
