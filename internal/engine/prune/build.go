package prune

import "fmt"

// Build returns the least automaton that forbids the duplicate strings of up to
// the given length. Its states are numbered breadth-first, so that the most
// used ones lie together.
func Build(length int) (*Automaton, error) {
	if length < 2 || length > MaxLength {
		return nil, fmt.Errorf("length %d is outside 2 to %d", length, MaxLength)
	}
	next := matcher(forbiddenWords(length))
	return renumber(next, equivalentStates(next))
}

// dead is Forbidden for transitions that do not yet fit in 16 bits.
const dead = -1

// matcher returns Aho and Corasick's automaton for words of which none holds another.
func matcher(words [][]word) [][4]int32 {
	next := make([][4]int32, 1) // a trie at first, where 0 means no child
	for length, ofLength := range words {
		for _, w := range ofLength {
			state := int32(0)
			for i := range length - 1 {
				m := w.at(i, length)
				if next[state][m] == 0 {
					next[state][m] = int32(len(next))
					next = append(next, [4]int32{})
				}
				state = next[state][m]
			}
			next[state][w.at(length-1, length)] = dead
		}
	}

	// A state's fallback is the state of its longest proper suffix in the trie.
	type visit struct{ state, fallback int32 }
	var queue []visit
	for _, child := range next[0] {
		queue = append(queue, visit{child, 0})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		state, fallback := queue[0].state, queue[0].fallback
		for m, child := range next[state] {
			if child == 0 {
				next[state][m] = next[fallback][m]
			} else if child != dead {
				queue = append(queue, visit{child, next[fallback][m]})
			}
		}
	}
	return next
}

// equivalentStates gives the same class to states that allow the same strings,
// by Moore's refinement.
func equivalentStates(next [][4]int32) []int32 {
	class := make([]int32, len(next))
	for count := 1; ; {
		refined := make([]int32, len(next))
		classes := map[[4]int32]int32{}
		for state, row := range next {
			for m, target := range row {
				if target != dead {
					row[m] = class[target]
				}
			}
			if _, known := classes[row]; !known {
				classes[row] = int32(len(classes))
			}
			refined[state] = classes[row]
		}
		if len(classes) == count {
			return refined
		}
		class, count = refined, len(classes)
	}
}

// renumber keeps one state of each class, in breadth-first order.
func renumber(next [][4]int32, class []int32) (*Automaton, error) {
	a := &Automaton{}
	number := map[int32]int{class[0]: 0}
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		row := [4]uint16{Forbidden, Forbidden, Forbidden, Forbidden}
		for m, target := range next[queue[0]] {
			if target == dead {
				continue
			}
			if _, known := number[class[target]]; !known {
				number[class[target]] = len(number)
				queue = append(queue, target)
			}
			row[m] = uint16(number[class[target]])
		}
		a.Next = append(a.Next, row)
	}
	if len(a.Next) > Forbidden {
		return nil, fmt.Errorf("the automaton has %d states, and 16 bits hold only %d", len(a.Next), Forbidden)
	}
	return a, nil
}
