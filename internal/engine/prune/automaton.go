// Package prune holds automata that keep a depth-first search off duplicate
// paths (Taylor and Korf, "Pruning duplicate nodes in depth-first search", 1993).
//
// Order move strings by length, then alphabetically with U < L < R < D. A string
// is forbidden if an earlier one has the same effect and keeps the blank inside
// the string's own bounding box, so that it is legal wherever the string is.
// The earliest path between two boards then holds no forbidden string: one
// optimal path survives on every board, in whatever order the moves are tried.
//
// The others do not, so a search that lists all solutions or that detects
// duplicates itself may use only [Parent].
package prune

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"taquin/puzzle"
)

//go:generate go run ./gen

// Forbidden stands in place of a state where a move must not be made.
const Forbidden = 0xffff

// Automaton reads the blank's moves, starting in state 0.
type Automaton struct {
	// Next is indexed by state and puzzle.Move.
	Next [][4]uint16
}

// Parent returns the automaton that forbids only the move back.
func Parent() *Automaton {
	a := &Automaton{Next: make([][4]uint16, 5)}
	for state := range a.Next {
		a.Next[state] = [4]uint16{1, 2, 3, 4}
		if state > 0 {
			a.Next[state][puzzle.Move(state-1).Opposite()] = Forbidden
		}
	}
	return a
}

// Turns returns the automaton of slides: each must be at right angles to the last,
// since two along one line are one slide or none.
func Turns() *Automaton {
	a := Parent()
	for m := puzzle.Up; m <= puzzle.Down; m++ {
		a.Next[a.Next[0][m]][m] = Forbidden
	}
	return a
}

//go:embed duplicates.bin
var encodedDuplicates string

var duplicates = sync.OnceValue(func() *Automaton { return decode([]byte(encodedDuplicates)) })

// Duplicates returns the automaton that forbids duplicate strings of up to 12
// moves. All callers share it, and must not change it.
func Duplicates() *Automaton { return duplicates() }

// decode reads the transitions in order, as little-endian 16-bit numbers.
func decode(data []byte) *Automaton {
	a := &Automaton{Next: make([][4]uint16, len(data)/8)}
	for i := range 4 * len(a.Next) {
		a.Next[i/4][i%4] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return a
}
