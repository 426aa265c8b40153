package ida

import (
	"cmp"
	"slices"

	"taquin/internal/engine/prune"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// step is a move of the automaton: a node's next state, and above that the set of the moves that it allows.
type step uint32

// moveList is a set of moves from one cell, the one to be tried first at its end.
type moveList struct {
	// Above the move, each element of moves has the set of those that are legal after it.
	moves, targets [4]uint8
}

const legalShift = 4

// moveTables are what a search needs to know of the moves, whatever its heuristic.
type moveTables struct {
	// steps is indexed by 4*state + move.
	steps []step
	// lists is indexed by the blank's cell and a set of moves.
	lists [32][16]moveList
}

func newMoveTables(g *grid.Grid, settings Settings) *moveTables {
	next := prune.Parent().Next
	if !settings.NoPruning {
		next = prune.Duplicates().Next
	}
	allowed := make([]uint8, len(next))
	for state := range next {
		for m, to := range next[state] {
			if to != prune.Forbidden {
				allowed[state] |= 1 << m
			}
		}
	}
	t := &moveTables{steps: make([]step, 4*len(next))}
	for state := range next {
		for m, to := range next[state] {
			if to != prune.Forbidden {
				t.steps[4*state+m] = step(to) | step(allowed[to])<<16
			}
		}
	}
	order := cmp.Or(settings.Order, [4]puzzle.Move{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down})
	for blank := range g.Cells() {
		for set := range t.lists[blank] {
			list, count := &t.lists[blank][set], 0
			for _, m := range slices.Backward(order[:]) {
				target := g.Next[blank][m]
				if set>>m&1 != 0 && target != grid.Off {
					list.moves[count], list.targets[count] = uint8(m)|legalMoves(g, target)<<legalShift, target
					count++
				}
			}
		}
	}
	return t
}

func legalMoves(g *grid.Grid, cell uint8) (set uint8) {
	for m, target := range g.Next[cell] {
		if target != grid.Off {
			set |= 1 << m
		}
	}
	return set
}
