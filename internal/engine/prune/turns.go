package prune

import "taquin/puzzle"

// Turns returns the automaton of slides: each must be at right angles to the last,
// since two along one line are one slide or none.
func Turns() *Automaton {
	a := Parent()
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		a.Next[a.Next[0][m]][m] = Forbidden
	}
	return a
}
