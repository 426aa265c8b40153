package rules

import (
	"fmt"
	"slices"
	"strings"

	"taquin/internal/text"
	"taquin/puzzle"
)

// Wall is the label of a cell whose tile is locked, and is the one that the goal has there.
const Wall = -2

// Written is a board and its goal as people write them: a label in each cell, 0 for the blank, [Wall], and in a goal [Any].
type Written struct {
	Size puzzle.Size
	// Labels are nil where there is no board. The goal then stands in for it.
	Labels, GoalLabels []int
	// Goal is one that was given by name, and has no GoalLabels. It takes the labels of the board's tiles.
	Goal puzzle.Board
}

// Wanted returns the cells of the goal.
func (w Written) Wanted() []int {
	if w.GoalLabels == nil {
		return w.Goal.Tiles()
	}
	return w.GoalLabels
}

// Question adds the alike tiles, the open cells and the walls to some rules.
func (w Written) Question(r puzzle.Rules) (q puzzle.Question, err error) {
	if slices.Contains(w.GoalLabels, Wall) {
		w.GoalLabels, r.Lock = replaceWalls(w.GoalLabels, completed(w.GoalLabels), r.Lock)
	}
	if w.Labels == nil {
		w.Labels = completed(w.Wanted())
	}
	if slices.Contains(w.Labels, Wall) {
		for cell, wanted := range w.Wanted() {
			if w.Labels[cell] == Wall && (wanted <= 0 || slices.Contains(w.Labels, wanted)) {
				return q, fmt.Errorf("the wall in %s stands for the goal's tile there, but that is the blank, is left open or lies elsewhere",
					place(w.Size, cell))
			}
		}
		w.Labels, r.Lock = replaceWalls(w.Labels, w.Wanted(), r.Lock)
	}
	q.Rules, q.Goal = r, w.Goal
	q.Board, err = puzzle.NewBoard(w.Size, w.Labels)
	if err != nil {
		// Alike tiles are numbered in the order of their labels.
		q.Rules.Labels = slices.Sorted(slices.Values(w.Labels))[1:]
		q.Board, err = placeTiles(w.Size, w.Labels, q.Rules.Labels)
	}
	if err == nil && w.GoalLabels != nil {
		q.Goal, err = placeTiles(w.Size, w.GoalLabels, q.Rules.Labels)
	}
	for cell, label := range w.GoalLabels {
		if label == Any {
			q.Rules.Open = append(q.Rules.Open, cell)
		}
	}
	return q, err
}

func replaceWalls(labels, tiles, lock []int) (replaced, locked []int) {
	replaced = slices.Clone(labels)
	for cell, label := range labels {
		if label == Wall {
			replaced[cell], lock = tiles[cell], append(lock, tiles[cell])
		}
	}
	slices.Sort(lock)
	return replaced, slices.Compact(lock)
}

// completed gives the open cells and the walls of a goal the least numbers that it lacks, and the blank last.
func completed(goal []int) []int {
	labels, next := slices.Clone(goal), 1
	for cell, label := range goal {
		switch {
		case label >= 0:
		case label == Any && !slices.Contains(goal, 0) && !slices.Contains(goal[cell+1:], Any):
			labels[cell] = 0
		default:
			for slices.Contains(goal, next) {
				next++
			}
			labels[cell] = next
			next++
		}
	}
	return labels
}

// placeTiles puts a tile of each label where the cells want it, and the others in the open cells, the blank last.
func placeTiles(size puzzle.Size, cells, labels []int) (puzzle.Board, error) {
	if labels == nil && !slices.Contains(cells, Any) {
		return puzzle.NewBoard(size, cells)
	}
	held := make([]int, len(cells)) // the labels of tiles 1 and up, and then of the blank
	for i := range len(cells) - 1 {
		held[i] = i + 1
	}
	copy(held, labels)
	from, missing := match(held, cells)
	if missing >= 0 {
		label := cells[missing]
		return puzzle.Board{}, fmt.Errorf("the goal's tiles do not match the board's: the goal has %d of tile %d, and the board has %d",
			count(cells, label), label, count(held, label))
	}
	return puzzle.NewBoard(size, each(from, func(i int) int { return (i + 1) % len(cells) }))
}

// Stated are the rules that a board and its goal do not show, as outputs and requests give them.
type Stated struct {
	Metric puzzle.Metric `json:"metric,omitempty"`
	Cost   string        `json:"cost,omitempty"`
	Alike  bool          `json:"alike,omitempty"`
	Lock   []int         `json:"-"` // JSON has it beside the rules
}

// StatedOf leaves out what is usual.
func StatedOf(r puzzle.Rules) Stated {
	s, kind := Stated{Alike: len(r.Labels) > 0, Lock: r.Lock}, KindOf(r)
	if kind&Slides != 0 {
		s.Metric = r.Metric
	}
	if kind&Costs != 0 {
		s.Cost = strings.Join(strings.Fields(r.Cost), "")
	}
	return s
}

// IsZero reports whether JSON has nothing to say of the rules.
func (s Stated) IsZero() bool { return s.Metric == "" && s.Cost == "" && !s.Alike }

// String returns the form that package data reads, such as "metric=mtm alike lock=1..4", and "" for the usual rules.
func (s Stated) String() string {
	var parts []string
	if s.Metric != "" {
		parts = append(parts, "metric="+string(s.Metric))
	}
	if s.Cost != "" {
		parts = append(parts, "cost="+s.Cost)
	}
	if s.Alike {
		parts = append(parts, "alike")
	}
	if len(s.Lock) > 0 {
		parts = append(parts, "lock="+text.Ranges(s.Lock))
	}
	return strings.Join(parts, " ")
}
