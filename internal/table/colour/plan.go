package colour

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
)

// Plan says which tables make a heuristic: the greatest of some sums, which are called views.
type Plan struct {
	// Name lists the tiles of each group, as a partition does.
	Name  string
	Views [][]Lookup
}

// Lookup is how a board is read in one table.
type Lookup struct {
	ID ID
	// Colour is by tile, and Cell turns the board into the table's frame.
	Colour [32]uint8
	Cell   [grid.MaxCells]uint8
}

// IDs lists the plan's tables, each once.
func (p Plan) IDs() (ids []ID) {
	for _, l := range slices.Concat(p.Views...) {
		if !slices.Contains(ids, l.ID) {
			ids = append(ids, l.ID)
		}
	}
	return ids
}

// planner makes the plans of one game. A group is tiles in ascending order.
type planner struct {
	*rules.Game
	mirror bool
	names  []string
	plan   Plan
}

// PlanOf returns the plan of some divisions of the tiles. Under slides each group is a
// colour, and the tiles left out are one more. Otherwise each group, and each tile left out, has a table.
func PlanOf(game *rules.Game, divisions [][][]int, mirror bool) (Plan, error) {
	if game.Has(rules.OpenCells | rules.AlikeTiles) {
		return Plan{}, (game.Kind & (rules.OpenCells | rules.AlikeTiles)).Refusal("a partition of your own choice")
	}
	p := &planner{Game: game, mirror: mirror}
	for _, groups := range divisions {
		tiles := slices.Concat(groups...)
		locked := slices.IndexFunc(tiles, game.IsLocked)
		if locked >= 0 {
			return Plan{}, fmt.Errorf("tile %d is locked, and so belongs to no group of the partition", tiles[locked])
		}
		left := p.others(tiles)
		if game.Has(rules.Slides) {
			if len(left) > 0 {
				groups = append(groups, left)
			}
			if len(groups) >= MaxColours {
				return Plan{}, fmt.Errorf("the partition has %d groups, and under slides the limit is %d", len(groups), MaxColours-1)
			}
			p.addColouring(groups)
			continue
		}
		var tables [][][]int
		for _, group := range append(groups, slices.Collect(slices.Chunk(left, 1))...) {
			tables = append(tables, slices.Collect(slices.Chunk(group, 1)))
		}
		p.addSum(tables)
	}
	for _, id := range p.plan.IDs() {
		if err := id.validate(); err != nil {
			return Plan{}, fmt.Errorf("partition %s: %w", p.plan.Name, err)
		}
	}
	return p.plan, nil
}

// others returns the tiles that may move and are not among some.
func (p *planner) others(tiles []int) (left []int) {
	for tile := 1; tile < p.Goal.Size().Cells(); tile++ {
		if !slices.Contains(tiles, tile) && !p.IsLocked(tile) {
			left = append(left, tile)
		}
	}
	return left
}

// addColouring adds the view of one table in which every move counts.
func (p *planner) addColouring(groups [][]int) { p.add([][][]int{groups}, groups) }

// addSum adds the view of some tables, each of which counts the moves of its own colours.
func (p *planner) addSum(tables [][][]int) {
	var groups [][]int
	for _, colours := range tables {
		groups = append(groups, slices.Concat(colours...))
	}
	p.add(tables, groups)
}

// diagonal returns the mirror in which the game looks the same, if there is one.
func (p *planner) diagonal() (grid.Symmetry, bool) {
	mirror, exists := grid.Mirror(p.Goal.Size(), p.Goal.Blank())
	return mirror, exists && !p.Has(rules.OpenCells|rules.AlikeTiles|rules.Walls)
}

// add adds a view, and its image in the diagonal if that makes sense. groups give it its name.
func (p *planner) add(tables [][][]int, groups [][]int) {
	turns, home := []grid.Symmetry{grid.Symmetries(p.Goal.Size())[0]}, p.Goal.Positions()
	mirror, exists := p.diagonal()
	if p.mirror && exists {
		turns = append(turns, mirror)
	}
	for _, turn := range turns {
		var view []Lookup
		for _, colours := range tables {
			images := make([][]int, len(colours))
			for i, tiles := range colours {
				for _, tile := range tiles {
					images[i] = append(images[i], p.Goal.Tile(int(turn.Cell[home[tile]])))
				}
			}
			view = append(view, p.lookup(images))
		}
		if !slices.ContainsFunc(p.plan.Views, func(other []Lookup) bool { return slices.Equal(view, other) }) {
			p.plan.Views = append(p.plan.Views, view)
		}
	}
	p.name(groups)
}

func (p *planner) name(groups [][]int) {
	var lists []string
	for _, tiles := range groups {
		var labels []int
		for _, tile := range tiles {
			labels = append(labels, p.Label(tile))
		}
		slices.Sort(labels)
		lists = append(lists, text.Ranges(slices.Compact(labels)))
	}
	division := strings.Join(lists, "/")
	if !slices.Contains(p.names, division) {
		p.names = append(p.names, division)
	}
	p.plan.Name = strings.Join(p.names, "+")
}

// lookup paints some groups, each at the cost of its cheapest tile, and the other tiles at no
// cost. Of the board's turns and mirror images it takes the one of least name, so that goals share tables.
func (p *planner) lookup(groups [][]int) (best Lookup) {
	type paint struct {
		tiles []int
		cost  int
		first int // the first cell that wants it
	}
	var paints []paint
	for _, tiles := range groups {
		cheapest := slices.MinFunc(tiles, func(a, b int) int { return cmp.Compare(p.Cost(a), p.Cost(b)) })
		paints = append(paints, paint{tiles: tiles, cost: p.Cost(cheapest)})
	}
	left := p.others(slices.Concat(groups...))
	if len(left) > 0 {
		paints = append(paints, paint{tiles: left})
	}
	size, home := p.Goal.Size(), p.Goal.Positions()
	for i, turn := range grid.Symmetries(size) {
		for j := range paints {
			paints[j].first = grid.MaxCells
			for _, tile := range paints[j].tiles {
				if p.Wants(home[tile]) != rules.Any {
					paints[j].first = min(paints[j].first, int(turn.Cell[home[tile]]))
				}
			}
		}
		slices.SortStableFunc(paints, func(a, b paint) int { return cmp.Or(a.first-b.first, a.cost-b.cost) })
		l := Lookup{ID: ID{Size: turn.Image, Slides: p.Has(rules.Slides), Counts: [MaxColours]int{1}}, Cell: turn.Cell}
		for j, paint := range paints {
			l.ID.Counts[j+1], l.ID.Costs[j+1] = len(paint.tiles), paint.cost
			for _, tile := range paint.tiles {
				l.Colour[tile] = uint8(j + 1)
			}
		}
		for cell := range size.Cells() {
			colour := l.Colour[p.Goal.Tile(cell)]
			if p.IsWall(cell) {
				colour = wall
			} else if p.Wants(cell) == rules.Any {
				colour = open
			}
			l.ID.Goal[turn.Cell[cell]] = colour
		}
		if i == 0 || l.ID.Name() < best.ID.Name() {
			best = l
		}
	}
	return best
}
