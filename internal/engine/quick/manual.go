package quick

import (
	"slices"

	"taquin/puzzle"
)

// manual solves a board as a person does: line by line and tile by tile, never
// touching what is done. It always succeeds, in about 8n³/3 moves on a random
// n×n board (Parberry, "A real-time algorithm for the (n²-1)-puzzle", 1995).
type manual struct {
	*field
	// These belong to route: a spot has been reached if its stamp is the latest.
	stamp  [spots]uint32
	latest uint32
	toward [spots]puzzle.Move
	queue  []spot
}

// solve solves a region that holds only its own tiles.
func (h *manual) solve(r region) {
	for r.cells() > 4 {
		var l line
		l, r = r.peel(h.blankHome, h.blank)
		h.place(l, true)
	}
	h.arrange(r, h.tilesOf(r))
}

// place brings home and freezes the next tiles of a line, which may be its last.
func (h *manual) place(l line, last bool) {
	singles := l.tiles
	if last {
		singles = singles[:len(singles)-2]
	}
	for _, tile := range singles {
		h.carry(tile, span(tile, tile), tile)
		h.open[tile] = false
	}
	if last {
		h.placePair(l.tiles[len(singles):], l.inward)
	}
}

// placePair gathers a line's last two tiles in the 2x3 cells at their homes,
// where any arrangement of them can be reached.
func (h *manual) placePair(pair []spot, inward puzzle.Move) {
	if h.away(pair) > 0 {
		corner := pair[1]
		window := span(pair[0], step(step(corner, inward), inward))
		if !window.contains(h.blank) || !window.contains(h.at[pair[0]]) || !window.contains(h.at[pair[1]]) {
			h.carry(pair[0], span(corner, corner), corner)
			h.open[corner] = false
			h.carry(pair[1], window, step(corner, inward))
			h.open[corner] = true
		}
		first, second := h.at[pair[0]], h.at[pair[1]]
		h.open[first], h.open[second] = false, false
		h.route(window)
		h.open[first], h.open[second] = true, true
		h.arrange(window, pair)
	}
	h.freeze(pair)
}

// carry moves a tile towards target until it is within a region.
func (h *manual) carry(tile spot, until region, target spot) {
	for !until.contains(h.at[tile]) {
		from := h.at[tile]
		// Taking the step nearer to the blank makes a zigzag: 3 moves a step, not 5.
		var best puzzle.Move
		nearest := spots
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			to := step(from, m)
			if h.open[to] && distance(to, target) < distance(from, target) && distance(to, h.blank) < nearest {
				best, nearest = m, distance(to, h.blank)
			}
		}
		to := step(from, best)
		h.open[from] = false
		h.approach(to)
		h.route(span(to, to))
		h.open[from] = true
		h.play(best.Opposite())
	}
}

// approach takes the blank most of the way to a spot, which keeps route local.
func (h *manual) approach(target spot) {
	for m := puzzle.Up; m <= puzzle.Down && distance(h.blank, target) > 3; m++ {
		for {
			next := step(h.blank, m)
			left := distance(next, target)
			if !h.open[next] || left < 3 || left > distance(h.blank, target) {
				break
			}
			h.play(m)
		}
	}
}

// route takes the blank into a region by a shortest way over open spots.
func (h *manual) route(target region) {
	h.latest++
	h.stamp[h.blank] = h.latest
	h.queue = append(h.queue[:0], h.blank)
	end := h.blank
	for i := 1; !target.contains(end); i++ {
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			next := step(end, m)
			if h.open[next] && h.stamp[next] != h.latest {
				h.stamp[next], h.toward[next] = h.latest, m
				h.queue = append(h.queue, next)
			}
		}
		end = h.queue[i]
	}
	h.retrace(end)
}

func (h *manual) retrace(end spot) {
	if end != h.blank {
		h.retrace(step(end, h.toward[end].Opposite()))
		h.play(h.toward[end])
	}
}

// arrange brings up to three tiles home in the fewest moves within a small
// window, which holds them and the blank.
func (h *manual) arrange(window region, tiles []spot) {
	type state struct {
		blank spot
		at    [3]spot
	}
	type visit struct {
		state
		path puzzle.Path
	}
	start := state{blank: h.blank}
	var homes [3]spot
	for i, tile := range tiles {
		start.at[i], homes[i] = h.at[tile], tile
	}
	queue, seen := []visit{{state: start}}, map[state]bool{start: true}
	for ; queue[0].at != homes; queue = queue[1:] {
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			next := queue[0].state
			next.blank = step(next.blank, m)
			i := slices.Index(next.at[:len(tiles)], next.blank)
			if i >= 0 {
				next.at[i] = queue[0].blank
			}
			if window.contains(next.blank) && !seen[next] {
				seen[next] = true
				queue = append(queue, visit{next, append(slices.Clip(queue[0].path), m)})
			}
		}
	}
	h.play(queue[0].path...)
}
