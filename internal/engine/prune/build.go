package prune

import (
	"fmt"
	"slices"

	"taquin/puzzle"
)

// Build returns the least automaton that forbids the duplicate strings of up to
// the given length. Its states are numbered breadth-first, so that the most
// used ones lie together.
func Build(length int) (*Automaton, error) {
	if length < 2 || length > MaxLength {
		return nil, fmt.Errorf("length %d is outside 2 to %d", length, MaxLength)
	}
	// Moore's refinement gives one class to the states that allow the same strings. A class is
	// numbered when its first state comes, and so by the earliest string that leads to it.
	next := matcher(forbiddenWords(length))
	class := make([]uint16, len(next))
	for count := 1; ; {
		a, refined, classes := new(Automaton), make([]uint16, len(next)), map[[4]uint16]uint16{}
		for state, targets := range next {
			row := [4]uint16{Forbidden, Forbidden, Forbidden, Forbidden}
			for m, target := range targets {
				if target != dead {
					row[m] = class[target]
				}
			}
			if _, known := classes[row]; !known {
				classes[row], a.Next = uint16(len(a.Next)), append(a.Next, row)
			}
			refined[state] = classes[row]
		}
		if len(a.Next) > Forbidden {
			return nil, fmt.Errorf("the automaton has more states than the %d that 16 bits hold", Forbidden)
		}
		if len(a.Next) == count {
			return a, nil
		}
		class, count = refined, len(a.Next)
	}
}

// dead is Forbidden for transitions that do not yet fit in 16 bits.
const dead = -1

// matcher returns Aho and Corasick's automaton for words of which none holds another.
// Its states are their prefixes, in order. A string leads to the longest that it ends in.
func matcher(words []word) [][4]int {
	var prefixes []word
	states := map[word]int{}
	for _, w := range words {
		states[w] = dead
		for prefix := w >> 2; prefix >= emptyWord; prefix >>= 2 {
			prefixes = append(prefixes, prefix)
		}
	}
	slices.Sort(prefixes)
	prefixes = slices.Compact(prefixes)
	for state, prefix := range prefixes {
		states[prefix] = state
	}
	next := make([][4]int, len(prefixes))
	for state, prefix := range prefixes {
		for m := range puzzle.Move(4) {
			for w, known := prefix.then(m), false; !known; w = w.rest() {
				next[state][m], known = states[w]
			}
		}
	}
	return next
}
