package quick

import "math"

// The figures in this file come from an evolution strategy on random boards
// from 5x5 to 36x36. Only the lengths of solutions depend on them.
const (
	// A region with no longer side than this is searched straight to the goal.
	smallSide = 7

	// The weights of the tiles of the line being solved, and of those wanted now.
	lineWeight, wantedWeight = 1.5 * unit, 4.25 * unit
)

// planner makes one solution with a beam of one width. It alternates two steps
// on the unsolved region:
//
//   - A sweep wants all the tiles home. In a small region it gets them there. In
//     a large one it stops when the easy gains, which come from moving many
//     tiles towards home at once, have run out.
//   - Stages then solve the region's outer line, a few tiles at a time, while the
//     score still favours moves that help the other tiles.
//
// What a beam fails to do is done by hand, so there always is a solution.
type planner struct {
	*field
	hand *hand
	beam *beam
}

func newPlanner(f *field, m *meter) *planner {
	return &planner{f, &hand{field: f}, &beam{scorer: newScorer(f), meter: m}}
}

// solve leaves a solution on the field, and returns the number of depths searched.
func (p *planner) solve(t throttle) int {
	p.restart()
	unsolved := p.whole
	for unsolved.cells() > 4 && !p.beam.meter.stopped {
		if p.sweep(unsolved, &t) {
			return t.levels
		}
		unsolved = p.solveLine(unsolved, &t)
	}
	p.hand.solve(unsolved)
	return t.levels
}

func (p *planner) sweep(r region, t *throttle) bool {
	p.beam.want(p.tilesOf(r), 0, 0)
	if r.side() <= smallSide {
		p.beam.use(style{manhattan: 8, square: 4, misplaced: -6, conflict: 33}, r)
		return p.beam.search(t, pace{patience: 50})
	}
	p.beam.use(style{manhattan: 1.2, square: 2.2, conflict: 6, outer: 0.35}, r)
	return p.beam.search(t, pace{toll: 9 * unit, patience: 20})
}

// solveLine solves and freezes an outer line of a region, and returns the rest.
func (p *planner) solveLine(r region, t *throttle) region {
	p.beam.use(style{manhattan: 9, square: 55 / float64(r.side()), misplaced: -4.5, conflict: 14}, r)
	l, rest := r.peel(p.blankHome, p.blank)
	p.beam.weigh(l.tiles, lineWeight)
	// A wider beam can herd more tiles at once.
	usual := max(int(math.Round(math.Sqrt(float64(t.width))/2)), 1)
	for count := usual; len(l.tiles) > 0; {
		next, later := l.cut(count)
		switch {
		case !p.beam.meter.stopped && p.stage(next.tiles, r, t):
			p.freeze(next.tiles)
		case count > 1:
			count = len(next.tiles) / 2
			continue
		default:
			p.hand.place(next, len(later.tiles) == 0)
		}
		l, count = later, usual
	}
	return rest
}

// stage tries to bring some tiles of a line home.
func (p *planner) stage(tiles []spot, r region, t *throttle) bool {
	p.beam.weigh(tiles, wantedWeight)
	defer p.beam.weigh(tiles, lineWeight)
	// The fewer the tiles, the more the blank must seek them out.
	pull := unit * (18 + 30/len(tiles))
	p.beam.want(tiles, int32(pull), int32(pull*r.side()/(4*len(tiles))))
	return p.beam.search(t, pace{patience: 40})
}
