package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

var goalNames = [...]string{"last", "first", "snail"}

// Goal returns a named goal: "last" (1 2 … 0), "first" (0 1 2 …) or "snail"
// (a clockwise spiral from the top left corner that ends in the blank).
func Goal(name string, size Size) (Board, error) {
	if err := size.Validate(); err != nil {
		return Board{}, err
	}
	tiles := make([]int, size.Cells())
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "last":
		for cell := range tiles {
			tiles[cell] = (cell + 1) % len(tiles)
		}
	case "first":
		for cell := range tiles {
			tiles[cell] = cell
		}
	case "snail":
		fillSpiral(size, tiles)
	default:
		return Board{}, fmt.Errorf("unknown goal %q: the names are last, first and snail", name)
	}
	return boardOf(size, tiles), nil
}

func fillSpiral(size Size, tiles []int) {
	clockwise := [...]Move{Right, Down, Left, Up}
	cell, turns := 0, 0
	for tile := 1; tile < len(tiles); tile++ {
		tiles[cell] = tile
		next, ok := size.Neighbour(cell, clockwise[turns%4])
		if !ok || tiles[next] != 0 {
			turns++
			next, _ = size.Neighbour(cell, clockwise[turns%4])
		}
		cell = next
	}
}

// GoalName returns the name under which [Goal] gives this board, or "".
func GoalName(goal Board) string {
	for _, name := range goalNames {
		named, err := Goal(name, goal.size)
		if err == nil && named.Equal(goal) {
			return name
		}
	}
	return ""
}

// Solvable reports whether some sequence of moves turns board into goal.
func Solvable(board, goal Board) bool {
	if board.size != goal.size || len(board.tiles) == 0 {
		return false
	}
	// A move is one swap and one step of the blank, so the two parities stay tied.
	return swapsBetween(board, goal)%2 == board.size.Distance(board.blank, goal.blank)%2
}

func swapsBetween(board, goal Board) int {
	home := goal.Positions()
	tiles := slices.Clone(board.tiles)
	swaps := 0
	for cell := range tiles {
		for other := home[tiles[cell]]; other != cell; other = home[tiles[cell]] {
			tiles[cell], tiles[other] = tiles[other], tiles[cell]
			swaps++
		}
	}
	return swaps
}

// WhyUnsolvable explains why board cannot reach goal, and names the goals that
// it can reach. It returns "" for a solvable board.
func WhyUnsolvable(board, goal Board) string {
	if Solvable(board, goal) {
		return ""
	}
	if board.size != goal.size || len(board.tiles) == 0 {
		return fmt.Sprintf("the board is %v and the goal is %v", board.size, goal.size)
	}
	parity := [...]string{"even", "odd"}
	swaps := swapsBetween(board, goal) % 2
	reason := fmt.Sprintf("the board is an %s number of swaps from the goal but its blank is an %s number of steps from home, and every move changes both",
		parity[swaps], parity[1-swaps])
	var reachable []string
	for _, name := range goalNames {
		named, err := Goal(name, board.size)
		if err == nil && Solvable(board, named) {
			reachable = append(reachable, name)
		}
	}
	if len(reachable) == 0 {
		return reason + "; swapping any two tiles makes it solvable"
	}
	return reason + "; it can reach the goal " + strings.Join(reachable, " or ")
}

// Random returns a board drawn uniformly from those that can reach goal.
func Random(goal Board, rng *rand.Rand) Board {
	if len(goal.tiles) == 0 {
		return goal
	}
	board := boardOf(goal.size, rng.Perm(len(goal.tiles)))
	if !Solvable(board, goal) {
		// Swapping two fixed tiles pairs each unsolvable board with one solvable board.
		one, two := slices.Index(board.tiles, 1), slices.Index(board.tiles, 2)
		board.tiles[one], board.tiles[two] = 2, 1
	}
	return board
}
