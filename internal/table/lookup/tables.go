// Package lookup turns pattern databases into a heuristic for one goal: the
// greatest, over several views of the board, of the sum of a view's tables.
package lookup

import (
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// MaxPartitions is the most partitions whose maximum can be taken.
const MaxPartitions = 8

// Tables are the loaded tables of some partitions of one goal.
type Tables struct {
	goal    puzzle.Board
	classic bool
	// partitions hold the goal cells of each pattern, and cover every tile.
	partitions [][]grid.Set
	loaded     map[pattern.ID]*pattern.Table
}

// Gather collects the tables of the partitions from load. A tile that a partition
// leaves out becomes a pattern of its own, whose value is its Manhattan distance.
func Gather(goal puzzle.Board, partitions [][]grid.Set, classic bool, load func(pattern.ID) (*pattern.Table, error)) (*Tables, error) {
	t := &Tables{goal: goal, classic: classic, loaded: map[pattern.ID]*pattern.Table{}}
	for _, given := range partitions {
		patterns := Completed(goal, given)
		t.partitions = append(t.partitions, patterns)
		for _, cells := range patterns {
			id, _ := t.identify(cells)
			if t.loaded[id] == nil {
				table, err := load(id)
				if err != nil {
					return nil, err
				}
				t.loaded[id] = table
			}
		}
	}
	return t, nil
}

// Completed adds a pattern for each tile that some patterns leave out.
func Completed(goal puzzle.Board, given []grid.Set) []grid.Set {
	patterns, leftOut := slices.Clone(given), grid.New(goal.Size()).All()&^grid.SetOf(goal.Blank())
	for _, cells := range given {
		leftOut &^= cells
	}
	for cell := range leftOut.Each {
		patterns = append(patterns, grid.SetOf(cell))
	}
	return patterns
}

func (t *Tables) identify(cells grid.Set) (pattern.ID, grid.Symmetry) {
	return pattern.Identify(t.goal.Size(), cells, t.goal.Blank(), t.classic)
}
