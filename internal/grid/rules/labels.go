package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// Written is a board and its goal, each with its cells as they were written: labels,
// 0 for the blank, and in a goal [Any]. Nil Labels are the board's own numbers. Nil
// GoalLabels are the labels of the goal's tiles, which suits a goal given by name.
type Written struct {
	Board, Goal        puzzle.Board
	Labels, GoalLabels []int
}

// Under adds the alike tiles and the open cells to some rules, and returns them
// with a goal that is made of the board's tiles.
func (w Written) Under(r puzzle.Rules) (puzzle.Board, puzzle.Rules, error) {
	r.Labels, r.Open = nil, nil
	size := w.Board.Size()
	labelOf := make([]int, size.Cells())
	for tile := range labelOf {
		labelOf[tile] = tile
	}
	if w.Labels != nil {
		if len(w.Labels) != size.Cells() {
			return w.Goal, r, fmt.Errorf("a %v board has %d cells, but %d labels are given", size, size.Cells(), len(w.Labels))
		}
		for cell, label := range w.Labels {
			labelOf[w.Board.Tile(cell)] = label
		}
		r.Labels = labelOf[1:]
	}
	if w.GoalLabels == nil {
		return w.Goal, r, nil
	}
	if w.Goal.Size() != size || len(w.GoalLabels) != size.Cells() {
		return w.Goal, r, fmt.Errorf("the board is %v, but the goal is %v", size, w.Goal.Size())
	}

	unplaced := map[int][]int{} // the tiles of each label
	for tile, label := range labelOf {
		unplaced[label] = append(unplaced[label], tile)
	}
	tiles := make([]int, size.Cells())
	for cell, label := range w.GoalLabels {
		switch left := unplaced[label]; {
		case label == Any:
			r.Open = append(r.Open, cell)
		case len(left) == 0:
			return w.Goal, r, fmt.Errorf("the goal's tiles do not match the board's: the goal has %d of tile %d, and the board has %d",
				count(w.GoalLabels, label), label, count(labelOf, label))
		default:
			tiles[cell], unplaced[label] = left[0], left[1:]
		}
	}
	var spare []int
	for _, left := range unplaced {
		spare = append(spare, left...)
	}
	slices.SortFunc(spare, func(a, b int) int { return (a+len(tiles)-1)%len(tiles) - (b+len(tiles)-1)%len(tiles) }) // the blank last
	for i, cell := range r.Open {
		tiles[cell] = spare[i]
	}
	goal, err := puzzle.NewBoard(size, tiles)
	return goal, r, err
}

func count(labels []int, label int) (n int) {
	for _, l := range labels {
		if l == label {
			n++
		}
	}
	return n
}

// Labels returns a board's cells as they are written.
func (g *Game) Labels(board puzzle.Board) []int {
	cells := board.Tiles()
	for cell, tile := range cells {
		cells[cell] = g.Label(tile)
	}
	return cells
}

// GoalLabels returns what each cell wants.
func (g *Game) GoalLabels() []int {
	cells := make([]int, g.Goal.Size().Cells())
	for cell := range cells {
		cells[cell] = g.Wants(cell)
	}
	return cells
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

// OfGoal returns what a goal says by itself, where there is no board. If it has
// alike tiles, those in its open cells are taken to be unlike the others.
func OfGoal(goal puzzle.Board, labels []int) Written {
	w := Written{Board: goal, Goal: goal, GoalLabels: labels}
	if !slices.ContainsFunc(labels, func(l int) bool { return l > 0 && count(labels, l) > 1 || l >= len(labels) }) {
		return w
	}
	w.Labels = slices.Clone(labels)
	for cell, label := range labels {
		if label == Any {
			w.Labels[cell] = min(goal.Tile(cell), 1) * (slices.Max(w.Labels) + 1)
		}
	}
	return w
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
		if tile, err := strconv.Atoi(number); err == nil {
			numbers[i] = strconv.Itoa(g.Label(tile))
		}
	}
	return strings.Join(numbers, " ")
}
