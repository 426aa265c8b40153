package quick

import (
	"cmp"
	"math"

	"taquin/internal/engine/quick/fitted"
	"taquin/puzzle"
)

// The figures in this file come from an evolution strategy on random boards
// from 5x5 to 36x36. Only the lengths of solutions depend on them.
const (
	// The weights of the tiles of the line being solved, and of those wanted now.
	lineWeight, wantedWeight = 1.5 * unit, 4.25 * unit
)

// planner makes one solution with a beam of one width. It alternates two steps
// on the unsolved region:
//
//   - A sweep wants all the tiles home. With the fitted score it mostly gets them
//     there. In a region too large for that, it stops when the easy gains, which
//     come from moving many tiles towards home at once, have run out.
//   - Stages then solve the region's outer line, a few tiles at a time, while the
//     score still favours moves that help the other tiles.
//
// What a beam fails to do is done by hand, so there always is a solution.
type planner struct {
	*field
	manual *manual
	beam   *beam
	fitted fitted.Beam
}

func newPlanner(f *field, m *meter) *planner {
	return &planner{f, &manual{field: f}, &beam{scorer: newScorer(f), meter: m}, fitted.Beam{Helpers: m.budget.Helpers}}
}

// bytesPerWidth bounds the memory of a run for each board of its width.
func (p *planner) bytesPerWidth(limit int) int64 {
	largest := puzzle.Size{Width: min(p.whole.width(), fitted.MaxSide), Height: min(p.whole.height(), fitted.MaxSide)}
	return treeBytesPerWidth + fitted.BytesPerWidth(largest, limit)
}

// solve reports whether it left a solution on the field. It gives up once it
// sees that the solution would not be shorter than limit.
func (p *planner) solve(t *throttle, limit int) bool {
	p.restart()
	unsolved := p.whole
	for swept := -1; unsolved.cells() > 4 && !p.beam.meter.stopped; {
		// After a line that needed no moves, another sweep would end as the last did.
		if len(p.path) > swept {
			outcome := p.sweep(unsolved, t, limit)
			if outcome != fitted.Stopped {
				return outcome == fitted.Solved
			}
			swept = len(p.path)
		}
		unsolved = p.solveLine(unsolved, t)
	}
	p.manual.solve(unsolved)
	return true
}

func (p *planner) sweep(r region, t *throttle, limit int) fitted.Outcome {
	if r.suitsFitted() {
		path, outcome := p.fitted.Solve(p.problem(r), limit-len(p.path), t.width, t)
		p.play(path...)
		return outcome
	}
	p.beam.want(p.tilesOf(r), 0, 0)
	p.beam.use(style{manhattan: 1.2, square: 2.2, conflict: 6, outer: 0.35}, r)
	if p.beam.search(t, stopRule{leastGain: 9 * unit, stalledMoves: 20}) {
		return fitted.Solved
	}
	return fitted.Stopped
}

// suitsFitted is false for large regions, and for long strips, which the fitting never saw.
func (r region) suitsFitted() bool {
	return r.side() <= min(fitted.MaxSide, 4*max(min(r.width(), r.height()), 3))
}

// problem describes a region that holds only its own tiles.
func (p *planner) problem(r region) fitted.Problem {
	cell := func(s spot) int { return (row(s)-r.top)*r.width() + column(s) - r.left }
	homes := make([]int, 0, r.cells())
	for s := range r.spots {
		homes = append(homes, cell(cmp.Or(p.tile[s], p.blankHome)))
	}
	return fitted.Problem{Size: puzzle.Size{Width: r.width(), Height: r.height()}, Homes: homes, Blank: cell(p.blank)}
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
			p.manual.place(next, len(later.tiles) == 0)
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
	return p.beam.search(t, stopRule{stalledMoves: 40})
}
