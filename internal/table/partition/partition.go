// Package partition reads, names and draws divisions of a goal's tiles into patterns.
package partition

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/internal/text"
	"taquin/puzzle"
)

// Partition is a division of a goal's tiles into disjoint patterns, or the maximum
// of several such divisions. Tiles in no pattern count by their Manhattan distance.
type Partition struct {
	goal  puzzle.Board
	terms []term
}

// term is one division: the goal cells of each pattern.
type term struct {
	name     string
	patterns []grid.Set
}

// Of returns the partition whose divisions have patterns on some goal cells.
func Of(goal puzzle.Board, divisions ...[]grid.Set) Partition {
	p := Partition{goal: goal}
	for _, patterns := range divisions {
		p.terms = append(p.terms, term{patterns: patterns})
	}
	return p
}

// Parse reads a name, such as "7-8", or lists of the goal's tiles, such as
// "1..7/8..15" or "1,2,5/3,4". Several may be joined by "+" to take their maximum.
// The empty text gives the recommended partition.
func Parse(text string, goal puzzle.Board) (Partition, error) {
	if err := grid.Check(goal.Size()); err != nil {
		return Partition{}, err
	}
	if strings.TrimSpace(text) == "" {
		defaults := Defaults(goal)
		return defaults[len(defaults)-1], nil
	}
	parts := strings.Split(text, "+")
	if len(parts) > lookup.MaxPartitions {
		return Partition{}, fmt.Errorf("%d partitions are joined by +, and the limit is %d", len(parts), lookup.MaxPartitions)
	}
	p := Partition{goal: goal}
	for _, part := range parts {
		part = strings.TrimSpace(part)
		t, err := parseTerm(part, goal)
		if err != nil {
			return Partition{}, fmt.Errorf("partition %q: %w", part, err)
		}
		p.terms = append(p.terms, t)
	}
	return p, nil
}

func parseTerm(lists string, goal puzzle.Board) (term, error) {
	// Alone, 7-8 is a name. Among lists, a hyphen can only make a range.
	if strings.Contains(lists, "-") && !strings.ContainsAny(lists, "/,. ") {
		return namedTerm(lists, goal)
	}
	var t term
	var used grid.Set
	home := goal.Positions()
	for list := range strings.SplitSeq(lists, "/") {
		tiles, err := text.ParseRanges(list, len(home)-1)
		if err != nil {
			return t, err
		}
		var cells grid.Set
		for _, tile := range tiles {
			if used.Has(home[tile]) {
				return t, fmt.Errorf("tile %d occurs more than once", tile)
			}
			used, cells = used|1<<home[tile], cells|1<<home[tile]
		}
		if cells == 0 {
			return t, errors.New("a pattern has no tiles")
		}
		if cells.Len() > pattern.MaxTiles {
			return t, fmt.Errorf("a pattern has %d tiles, and the limit is %d", cells.Len(), pattern.MaxTiles)
		}
		t.patterns = append(t.patterns, cells)
	}
	return t, nil
}

// Patterns returns the tiles of each pattern, in ascending order, for each division.
func (p Partition) Patterns() [][][]int {
	divisions := make([][][]int, len(p.terms))
	for i, t := range p.terms {
		for _, cells := range t.patterns {
			divisions[i] = append(divisions[i], TilesOn(p.goal, cells))
		}
	}
	return divisions
}

// TilesOn returns the tiles that a goal has on some cells, in ascending order.
func TilesOn(goal puzzle.Board, cells grid.Set) []int {
	var tiles []int
	for cell := range cells.Each {
		tiles = append(tiles, goal.Tile(cell))
	}
	slices.Sort(tiles)
	return tiles
}

// String returns text that [Parse] reads back, given the same goal.
func (p Partition) String() string {
	texts := make([]string, len(p.terms))
	for i, t := range p.terms {
		lists := make([]string, len(t.patterns))
		for j, cells := range t.patterns {
			lists[j] = text.Ranges(TilesOn(p.goal, cells))
		}
		texts[i] = cmp.Or(t.name, strings.Join(lists, "/"))
	}
	return strings.Join(texts, "+")
}

// Cells returns the goal cells of each pattern, for each division.
func (p Partition) Cells() [][]grid.Set {
	divisions := make([][]grid.Set, len(p.terms))
	for i, t := range p.terms {
		divisions[i] = t.patterns
	}
	return divisions
}
