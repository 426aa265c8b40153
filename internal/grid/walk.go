package grid

import (
	"math/rand/v2"

	"taquin/puzzle"
)

// RandomWalk makes random moves on a board of any size, none of which undoes the one before.
func RandomWalk(board puzzle.Board, steps int, rng *rand.Rand) puzzle.Board {
	path, blank, previous := make(puzzle.Path, 0, steps), board.Blank(), -1
	for len(path) < steps {
		m := puzzle.Move(rng.IntN(4))
		next, inside := board.Size().Neighbour(blank, m)
		if inside && next != previous {
			path, blank, previous = append(path, m), next, blank
		}
	}
	end, _ := board.Apply(path...) // every move is legal
	return end
}

// RandomWalk is [RandomWalk] within the walls, which must let the blank move. It turns back only at a dead end.
func (m *Maze) RandomWalk(board puzzle.Board, steps int, rng *rand.Rand) puzzle.Board {
	for previous := -1; steps > 0; {
		exits := m.Exits[board.Blank()]
		exit := exits[rng.IntN(len(exits))]
		if exit.To != previous || len(exits) == 1 {
			previous, steps = board.Blank(), steps-1
			board, _ = board.Apply(exit.Move)
		}
	}
	return board
}
