package rules

import (
	"slices"
	"strconv"
	"strings"

	"taquin/puzzle"
)

func count(labels []int, label int) (n int) {
	for _, l := range labels {
		if l == label {
			n++
		}
	}
	return n
}

// each returns what f makes of some numbers.
func each(numbers []int, f func(int) int) []int {
	images := make([]int, len(numbers))
	for i, n := range numbers {
		images[i] = f(n)
	}
	return images
}

// Labels returns a board's cells as they are written.
func (g *Game) Labels(board puzzle.Board) []int { return each(board.Tiles(), g.Label) }

func (g *Game) distinctLabels(tiles []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(each(tiles, g.Label))))
}

// GoalLabels returns what each cell wants.
func (g *Game) GoalLabels() []int {
	cells := make([]int, g.Goal.Size().Cells())
	for cell := range cells {
		cells[cell] = g.Wants(cell)
	}
	return cells
}

// match gives each wanted label a place at which held has it, and each [Any] the first
// that is left. Or it returns the place of a label for which none is left, and otherwise -1.
func match(held, wanted []int) (from []int, missing int) {
	places := map[int][]int{} // by label
	for i, label := range held {
		places[label] = append(places[label], i)
	}
	from, taken := make([]int, len(wanted)), make([]bool, len(held))
	for i, label := range wanted {
		if label != Any {
			if len(places[label]) == 0 {
				return nil, i
			}
			from[i], places[label] = places[label][0], places[label][1:]
			taken[from[i]] = true
		}
	}
	for i, label := range wanted {
		if label == Any {
			from[i] = slices.Index(taken, false)
			taken[from[i]] = true
		}
	}
	return from, -1
}

// Format writes cells on one line, as [puzzle.Board.String] does, with * for [Any].
func Format(size puzzle.Size, cells []int) string {
	var text strings.Builder
	for cell, label := range cells {
		if cell%size.Width > 0 {
			text.WriteByte(' ')
		} else if cell > 0 {
			text.WriteByte('/')
		}
		if label == Any {
			text.WriteByte('*')
		} else {
			text.WriteString(strconv.Itoa(label))
		}
	}
	return text.String()
}

// HasSpare reports whether more tiles have a label than cells want it, so that some end in open cells.
func (g *Game) HasSpare(label int) bool {
	return count(g.Labels(g.Goal), label) > count(g.GoalLabels(), label)
}

// Peers returns, for each tile, the least tile that the rules cannot tell from it: one
// that costs the same, and has the same label or, like it, one that no cell wants.
func (g *Game) Peers() []int {
	peers, wants := make([]int, g.Goal.Size().Cells()), g.GoalLabels()
	first := map[[2]int]int{}
	for tile := 1; tile < len(peers); tile++ {
		traits := [2]int{g.Label(tile), g.Cost(tile)}
		if !slices.Contains(wants, traits[0]) && !g.IsLocked(tile) {
			traits[0] = Any
		}
		if first[traits] == 0 {
			first[traits] = tile
		}
		peers[tile] = first[traits]
	}
	return peers
}

// Show writes a board as its tiles are labelled.
func (g *Game) Show(board puzzle.Board) string { return Format(board.Size(), g.Labels(board)) }

// ShowGoal writes what each cell wants.
func (g *Game) ShowGoal() string { return Format(g.Goal.Size(), g.GoalLabels()) }

// Notate writes moves from a board, with tiles named by their labels.
func (g *Game) Notate(notation puzzle.Notation, board puzzle.Board, path puzzle.Path) string {
	text := notation.Format(board, path)
	if notation != puzzle.NotationNumbers || !g.Has(AlikeTiles) {
		return text
	}
	numbers := strings.Fields(text)
	for i, number := range numbers {
		tile, err := strconv.Atoi(number)
		if err == nil {
			numbers[i] = strconv.Itoa(g.Label(tile))
		}
	}
	return strings.Join(numbers, " ")
}
