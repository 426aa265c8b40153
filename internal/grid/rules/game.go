// Package rules works out what [puzzle.Rules] mean for one goal: which boards are
// goals, which can reach one, and what a path costs.
//
// Boards stay permutations under all rules, and costs are whole numbers: where
// some are fractions, all count in units of 1/[Game.Scale].
package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"taquin/internal/text"
	"taquin/puzzle"
)

// Kind is a set of the ways in which rules differ from the usual ones.
type Kind uint8

// The kinds.
const (
	Slides Kind = 1 << iota
	Costs
	OpenCells
	AlikeTiles
	Walls
)

// String names the rules, as in "slides and open cells".
func (k Kind) String() string {
	var names []string
	for i, name := range []string{"slides (the metric mtm)", "tile costs", "open cells", "alike tiles", "locked tiles"} {
		if k>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}

// Refusal is the error of something that cannot honour these rules.
func (k Kind) Refusal(what string) error { return fmt.Errorf("%s does not take %v", what, k) }

// KindOf returns how rules differ from the usual ones.
func KindOf(r puzzle.Rules) (k Kind) {
	for i, differs := range [...]bool{r.Metric == puzzle.MultiTile, !isUnit(r.Cost), len(r.Open) > 0, len(r.Labels) > 0, len(r.Lock) > 0} {
		if differs {
			k |= 1 << i
		}
	}
	return k
}

// Check reports what is wrong with rules, whatever the board.
func Check(r puzzle.Rules) error {
	if r.Metric != "" && r.Metric != puzzle.SingleTile && r.Metric != puzzle.MultiTile {
		return fmt.Errorf("unknown metric %q: the metrics are stm and mtm", r.Metric)
	}
	if r.Metric == puzzle.MultiTile && !isUnit(r.Cost) {
		return Costs.Refusal("the metric mtm, in which every slide costs 1,")
	}
	_, _, err := parseCost(r.Cost)
	return err
}

// Any is what an open cell wants.
const Any = -1

// Game is some rules with their goal. It is read-only.
type Game struct {
	Kind Kind
	// Goal is one of the goals.
	Goal puzzle.Board
	// Scale is how many units make a cost of 1.
	Scale int

	// labels, costs and locked are by tile, and open by cell. Each is nil where the rule is the usual one.
	labels, costs []int
	open, locked  []bool
}

// Usual returns the game of the usual rules.
func Usual(goal puzzle.Board) *Game { return &Game{Goal: goal, Scale: 1} }

// New returns the game of some rules, or says why they do not fit the goal.
func New(r puzzle.Rules, goal puzzle.Board) (*Game, error) {
	if err := Check(r); err != nil {
		return nil, err
	}
	g, cells := &Game{Kind: KindOf(r), Goal: goal, Scale: 1}, goal.Size().Cells()
	if g.Has(AlikeTiles) {
		if len(r.Labels) != cells-1 || slices.Min(r.Labels) < 1 {
			return nil, fmt.Errorf("the labels must be a number from 1 up for each of the %d tiles", cells-1)
		}
		g.labels = append([]int{0}, r.Labels...)
	}
	if g.Has(OpenCells) {
		if slices.Min(r.Open) < 0 || slices.Max(r.Open) >= cells {
			return nil, fmt.Errorf("the open cells of a %v board must be from 0 to %d", goal.Size(), cells-1)
		}
		g.open = make([]bool, cells)
		for _, cell := range r.Open {
			g.open[cell] = true
		}
	}
	if g.Has(Costs) {
		if err := g.setCosts(r.Cost); err != nil {
			return nil, err
		}
	}
	if g.Has(Walls) {
		if err := g.setLock(r.Lock); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Has reports whether the game has any of some kinds of rule.
func (g *Game) Has(kinds Kind) bool { return g.Kind&kinds != 0 }

// Label returns the number that is written on a tile, and 0 for the blank.
func (g *Game) Label(tile int) int {
	if g.labels == nil {
		return tile
	}
	return g.labels[tile]
}

// Wants returns the label that a goal has in a cell, or [Any].
func (g *Game) Wants(cell int) int {
	if g.open != nil && g.open[cell] {
		return Any
	}
	return g.Label(g.Goal.Tile(cell))
}

// Accepts reports whether a goal may have a tile in a cell, as far as that cell goes.
func (g *Game) Accepts(cell, tile int) bool {
	wanted := g.Wants(cell)
	return wanted == Any || wanted == g.Label(tile)
}

// IsGoal reports whether a board is a goal.
func (g *Game) IsGoal(board puzzle.Board) bool {
	for cell := range board.Size().Cells() {
		if board.Size() != g.Goal.Size() || !g.Accepts(cell, board.Tile(cell)) {
			return false
		}
	}
	return true
}

// GoalFor returns a goal that a board can reach, if there is one.
//
// Without walls, only parity can part two boards. So if Goal will not do, it is enough to try the
// goals that are one swap from it: either two tiles may trade places, which changes
// the parity, or there is at most one other goal, with the blank in the other open cell.
func (g *Game) GoalFor(board puzzle.Board) (puzzle.Board, bool) {
	if g.Has(Walls) {
		goal, reason := g.goalWithinWalls(board)
		return goal, reason == ""
	}
	solvable := puzzle.Solvable(board, g.Goal)
	if solvable || !g.Has(OpenCells|AlikeTiles) {
		return g.Goal, solvable
	}
	tiles := g.Goal.Tiles()
	for a := range tiles {
		for b := range a {
			if g.Accepts(a, tiles[b]) && g.Accepts(b, tiles[a]) {
				swapped := slices.Clone(tiles)
				swapped[a], swapped[b] = tiles[b], tiles[a]
				goal, _ := puzzle.NewBoard(g.Goal.Size(), swapped)
				if puzzle.Solvable(board, goal) {
					return goal, true
				}
			}
		}
	}
	return g.Goal, false
}

// WhyUnsolvable explains why a board can reach no goal. It returns "" for a solvable board.
func (g *Game) WhyUnsolvable(board puzzle.Board) string {
	if g.Has(Walls) {
		_, reason := g.goalWithinWalls(board)
		return reason
	}
	if _, solvable := g.GoalFor(board); solvable {
		return ""
	}
	if g.Has(OpenCells | AlikeTiles) {
		return "no two tiles may trade places in the goal, and the board has the wrong parity for it; swapping any two tiles makes it solvable"
	}
	return puzzle.WhyUnsolvable(board, g.Goal)
}

// String tells the game from all others of its goal. It is "" for the usual rules.
func (g *Game) String() string {
	var parts []string
	if g.Has(Slides) {
		parts = append(parts, "metric mtm")
	}
	if g.Has(Costs) {
		parts = append(parts, fmt.Sprintf("costs %v/%d", g.costs[1:], g.Scale))
	}
	if g.Has(OpenCells | AlikeTiles) {
		parts = append(parts, "tiles "+g.Show(g.Goal), "goal "+g.ShowGoal())
	}
	if g.Has(Walls) {
		parts = append(parts, "lock "+text.Ranges(g.Lock()))
	}
	return strings.Join(parts, ", ")
}

// Random returns a board drawn uniformly from those that can reach a goal.
func (g *Game) Random(rng *rand.Rand) puzzle.Board {
	if g.Has(Walls) {
		return g.randomWithinWalls(rng)
	}
	for g.Has(OpenCells | AlikeTiles) {
		board, _ := puzzle.NewBoard(g.Goal.Size(), rng.Perm(g.Goal.Size().Cells()))
		if g.WhyUnsolvable(board) == "" {
			return board
		}
	}
	return puzzle.Random(g.Goal, rng)
}
