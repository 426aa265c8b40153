package quick

import (
	"math"
	"slices"

	"taquin/puzzle"
)

// prover raises the lower bound by IDA* with Manhattan distance and linear
// conflict (Hansson, Mayer & Yung, 1992). It takes boards of any size, so it
// settles those that are near their goal.
type prover struct {
	descent
	// The nodes of the last two finished iterations.
	earlier, latest uint64
}

func newProver(f *field, m *meter) *prover {
	p := new(prover)
	p.descent = descent{f, m, p.gain}
	for _, tile := range f.tilesOf(f.whole) {
		m.H0 += distance(tile, f.at[tile])
	}
	for y := range f.whole.height() {
		m.H0 += p.detours(spotAt(0, y), puzzle.Right)
	}
	for x := range f.whole.width() {
		m.H0 += p.detours(spotAt(x, 0), puzzle.Down)
	}
	m.Bound = m.H0
	return p
}

// detours returns two moves for each tile that must leave a row or column so
// that the others whose home is there can pass. The line begins at first.
func (p *prover) detours(first spot, along puzzle.Move) int {
	across := spot(stride - 1)
	if along == puzzle.Right {
		across = ^across
	}
	// The tiles that may stay are a longest increasing subsequence.
	var ends [puzzle.MaxSide]spot
	tiles, staying := 0, 0
	for s := first; p.open[s]; s = step(s, along) {
		tile := p.tile[s]
		if (tile^s)&across == 0 {
			i, _ := slices.BinarySearch(ends[:staying], tile)
			ends[i] = tile
			tiles, staying = tiles+1, max(staying, i+1)
		}
	}
	return 2 * (tiles - staying)
}

// raise runs iterations until the bound is the best solution's length, or
// the meter stops. It reports whether it left a shorter solution on the field.
func (p *prover) raise() bool {
	p.restart()
	// All solutions have the parity of the Manhattan distance.
	for ; p.meter.Bound < len(p.meter.Best) && !p.meter.stopped; p.meter.Bound += 2 {
		before := p.meter.Generated
		if p.descend(p.meter.H0, p.meter.Bound, puzzle.Down+1) {
			return true
		}
		if p.meter.stopped {
			break
		}
		p.earlier, p.latest = p.latest, p.meter.Generated-before
	}
	return false
}

// forecast estimates the nodes that raise would still take.
func (p *prover) forecast() float64 {
	if p.earlier == 0 {
		return math.Inf(1)
	}
	return float64(p.latest) * math.Pow(float64(p.latest)/float64(p.earlier), float64(len(p.meter.Best)-p.meter.Bound)/2)
}

// gain returns what a move would add to the estimate.
func (p *prover) gain(m puzzle.Move) int {
	to, from := p.blank, step(p.blank, m)
	tile := p.tile[from]
	change := distance(tile, to) - distance(tile, from)
	// Only the tile's home line can change, and only if the tile enters or leaves it.
	first, along := spotAt(0, row(tile)), puzzle.Right
	crosses := row(tile) == row(from) || row(tile) == row(to)
	if m == puzzle.Left || m == puzzle.Right {
		first, along = spotAt(column(tile), 0), puzzle.Down
		crosses = column(tile) == column(from) || column(tile) == column(to)
	}
	if crosses {
		change -= p.detours(first, along)
		p.slide(m)
		change += p.detours(first, along)
		p.slide(m.Opposite())
	}
	return change
}
