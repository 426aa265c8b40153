// Package stages solves a board as a person does, some tiles at a time, and judges a person's
// moves that way. Each stage is a question of its own: the tiles of earlier stages are
// locked, and the cells of later ones are open.
package stages

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/text"
	"taquin/puzzle"
)

// Names lists the plans that have a name.
func Names() []string { return []string{"rows", "fringe"} }

// Plan divides the tiles of one goal into stages.
type Plan struct {
	game  *rules.Game
	rules puzzle.Rules
	// tiles has the numbers on each stage's tiles, in ascending order.
	tiles [][]int
}

// Check reports what is wrong with the text of a plan, whatever the board.
func Check(plan string) error {
	if slices.Contains(Names(), plan) {
		return nil
	}
	_, err := parseGroups(plan)
	return err
}

// New reads a plan: rows, fringe, or groups of tiles such as "1..4/5,9,13", after which those left over are the last stage.
// Its errors are [invalid.Err].
func New(plan string, goal puzzle.Board, r puzzle.Rules) (*Plan, error) {
	game, err := rules.New(r, goal)
	if err != nil {
		return nil, invalid.Mark(err)
	}
	size := goal.Size()
	if size.Cells() > grid.MaxCells {
		return nil, invalid.Errorf("a %v board has %d cells, and stages take at most %d", size, size.Cells(), grid.MaxCells)
	}
	p := &Plan{game: game, rules: r}
	var groups [][]int
	switch plan {
	case "rows":
		groups = p.peel(goal.Size().Width, 2)
	case "fringe":
		groups = p.peel(3, 3)
	default:
		groups, err = parseGroups(plan)
	}
	if err != nil {
		return nil, invalid.Mark(err)
	}
	left := p.wanted(func(int) bool { return true })
	for _, group := range groups {
		for _, tile := range group {
			if !slices.Contains(left, tile) {
				return nil, p.misfit(tile)
			}
		}
		left = slices.DeleteFunc(left, func(tile int) bool { return slices.Contains(group, tile) })
		p.tiles = append(p.tiles, group)
	}
	if len(left) > 0 || len(p.tiles) == 0 {
		p.tiles = append(p.tiles, left)
	}
	if slices.ContainsFunc(p.before(len(p.tiles)-1), game.HasSpare) {
		return nil, invalid.Errorf("a stage locks all tiles of a number, so none of them may end in an open cell")
	}
	return p, nil
}

func parseGroups(plan string) (groups [][]int, err error) {
	if !strings.ContainsAny(plan, "0123456789") {
		return nil, fmt.Errorf("unknown stages %q: give rows, fringe, or groups of tiles such as 1..4/5,9,13", plan)
	}
	for list := range strings.SplitSeq(plan, "/") {
		tiles, err := rules.ParseLock(list)
		if err != nil {
			return nil, fmt.Errorf("stage %d: %w", len(groups)+1, err)
		}
		groups = append(groups, tiles)
	}
	return groups, nil
}

// misfit says why a tile cannot be in the next stage.
func (p *Plan) misfit(tile int) error {
	why := "the goal has no cell for it"
	if slices.Contains(slices.Concat(p.tiles...), tile) {
		why = "an earlier stage has that number already"
	} else if slices.Contains(p.rules.Lock, tile) {
		why = "it is locked"
	}
	return invalid.Errorf("stage %d cannot have tile %d: %s", len(p.tiles)+1, tile, why)
}

// wanted returns the numbers that the goal wants in some cells, but for the blank and the locked tiles.
func (p *Plan) wanted(in func(cell int) bool) []int {
	tiles := []int{}
	for cell, label := range p.game.GoalLabels() {
		if label > 0 && !p.game.IsWall(cell) && in(cell) {
			tiles = append(tiles, label)
		}
	}
	slices.Sort(tiles)
	return slices.Compact(tiles)
}

// peel takes the row and the column that are furthest from the blank's home, again and again, down to a size.
func (p *Plan) peel(width, height int) (groups [][]int) {
	size := p.game.Goal.Size()
	place := func(cell int) image.Point { return image.Pt(cell%size.Width, cell/size.Width) }
	left, blank := image.Rect(0, 0, size.Width, size.Height), place(p.game.Goal.Blank())
	for left.Dx() > width || left.Dy() > height {
		outer := left
		left.Min.X, left.Max.X = shrunk(left.Min.X, left.Max.X, blank.X, width)
		left.Min.Y, left.Max.Y = shrunk(left.Min.Y, left.Max.Y, blank.Y, height)
		group := p.wanted(func(cell int) bool { return place(cell).In(outer) && !place(cell).In(left) })
		// Alike tiles are locked together, so they wait for the last stage that has one.
		later := p.wanted(func(cell int) bool { return place(cell).In(left) })
		group = slices.DeleteFunc(group, func(tile int) bool { return slices.Contains(later, tile) })
		if len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// shrunk takes from a range of rows or columns the end that is further from a line, unless it is short enough.
func shrunk(first, end, towards, length int) (int, int) {
	switch {
	case end-first <= length:
		return first, end
	case towards-first >= end-1-towards:
		return first + 1, end
	}
	return first, end - 1
}

// Tiles returns the numbers on the tiles of each stage, in ascending order.
func (p *Plan) Tiles() [][]int { return p.tiles }

// Next returns the first stage that a board has not finished, or else the last, with the rules of its search.
func (p *Plan) Next(board puzzle.Board) (stage int, r puzzle.Rules) {
	for stage < len(p.tiles)-1 && p.ending(stage).IsGoal(board) {
		stage++
	}
	return stage, p.rulesOf(stage, true)
}

// ending returns the game whose goal is the end of a stage.
func (p *Plan) ending(stage int) *rules.Game {
	game, _ := rules.New(p.rulesOf(stage, false), p.game.Goal) // they differ from the plan's in open cells alone
	return game
}

// before returns the tiles of so many stages.
func (p *Plan) before(stage int) []int {
	return slices.Sorted(slices.Values(slices.Concat(p.tiles[:stage]...)))
}

// rulesOf returns the rules under which the goal is the end of a stage.
func (p *Plan) rulesOf(stage int, lockEarlier bool) puzzle.Rules {
	r := p.rules
	if lockEarlier {
		r.Lock = slices.Concat(r.Lock, p.before(stage))
	}
	if stage < len(p.tiles)-1 {
		done := slices.Concat(p.rules.Lock, p.before(stage+1))
		r.Open = nil
		for cell, label := range p.game.GoalLabels() {
			if !slices.Contains(done, label) {
				r.Open = append(r.Open, cell)
			}
		}
	}
	return r
}

// Title names a stage, counting from 0, as in "stage 2 (tiles 5..8)".
func Title(stage int, tiles []int) string {
	switch len(tiles) {
	case 0:
		return fmt.Sprintf("stage %d (the blank)", stage+1)
	case 1:
		return fmt.Sprintf("stage %d (tile %d)", stage+1, tiles[0])
	}
	return fmt.Sprintf("stage %d (tiles %s)", stage+1, text.Ranges(tiles))
}
