package puzzle

// Move is a direction in which the blank goes. The tile goes the opposite way.
type Move uint8

// The four moves, in the order in which searches try them by default.
const (
	Up Move = iota
	Left
	Right
	Down
)

const moveLetters = "ULRD"

// Opposite returns the move that undoes m.
func (m Move) Opposite() Move { return Down - m }

// String returns the move's letter: U, L, R or D.
func (m Move) String() string { return string(m.letter()) }

// Name returns the move as a word, such as "up".
func (m Move) Name() string {
	if m > Down {
		return "unknown"
	}
	return [...]string{"up", "left", "right", "down"}[m]
}

func (m Move) letter() byte {
	if m > Down {
		return '?'
	}
	return moveLetters[m]
}

// Path is a sequence of moves.
type Path []Move

// String returns the blank's moves as letters, such as "UULDR".
func (p Path) String() string {
	letters := make([]byte, len(p))
	for i, m := range p {
		letters[i] = m.letter()
	}
	return string(letters)
}

// Reversed returns the path that undoes p.
func (p Path) Reversed() Path {
	back := make(Path, len(p))
	for i, m := range p {
		back[len(p)-1-i] = m.Opposite()
	}
	return back
}
