package rules

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"taquin/puzzle"
)

// MaxCost is the most units that one move may cost. Sums along any path that a
// search can hold then stay within 63 bits, even with a weight.
const MaxCost = 10_000_000_000

// CostNames lists the costs that have a name.
func CostNames() []string { return []string{"unit", "heavy", "inverse"} }

func isUnit(cost string) bool { return cost == "" || strings.EqualFold(cost, "unit") }

// parseCost returns the cost of each label, and the length of a list or else 0.
func parseCost(text string) (costOf func(label int) *big.Rat, listed int, err error) {
	switch {
	case isUnit(text):
		return nil, 0, nil
	case strings.EqualFold(text, "heavy"):
		return func(label int) *big.Rat { return big.NewRat(int64(label), 1) }, 0, nil
	case strings.EqualFold(text, "inverse"):
		return func(label int) *big.Rat { return big.NewRat(1, int64(label)) }, 0, nil
	case !strings.ContainsAny(text, "0123456789"):
		return nil, 0, fmt.Errorf("unknown cost %q: give unit, heavy, inverse or a list such as 3,1,4", text)
	}
	// big.Rat would also read 010 in a fraction as octal, and take minutes over 1e999999.
	number := regexp.MustCompile(`^([-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?|[-+]?(0|[1-9]\d*)/[1-9]\d*)$`)
	var list []*big.Rat
	for i, item := range strings.Split(text, ",") {
		item = strings.TrimSpace(item)
		if !number.MatchString(item) {
			return nil, 0, fmt.Errorf("the cost of tile %d, %q, is not a number such as 3, 0.5 or 1/3; put commas between costs", i+1, item)
		}
		cost, _ := new(big.Rat).SetString(item)
		if cost == nil || cost.Sign() <= 0 {
			return nil, 0, fmt.Errorf("the cost of tile %d is %s, and costs must be above 0", i+1, item)
		}
		if cost.Cmp(big.NewRat(MaxCost, 1)) > 0 {
			return nil, 0, fmt.Errorf("the cost of tile %d, %s, is too large to sum: the limit is %d", i+1, item, MaxCost)
		}
		list = append(list, cost)
	}
	return func(label int) *big.Rat { return list[label-1] }, len(list), nil
}

var errTooLarge = errors.New("the costs are too large to sum exactly")

func (g *Game) setCosts(text string) error {
	costOf, listed, _ := parseCost(text)
	tiles, highest := g.Goal.Size().Cells()-1, 0
	for tile := 1; tile <= tiles; tile++ {
		highest = max(highest, g.Label(tile))
	}
	if listed > 0 && (listed < highest || listed != highest && listed != tiles) {
		return fmt.Errorf("the list of costs has %d entries, but the tiles are numbered up to %d", listed, highest)
	}
	scale, limit := big.NewRat(1, 1), big.NewRat(MaxCost, 1)
	for tile := 1; tile <= tiles; tile++ {
		scaled := new(big.Rat).Mul(costOf(g.Label(tile)), scale)
		if scale.Mul(scale, new(big.Rat).SetInt(scaled.Denom())).Cmp(limit) > 0 {
			return fmt.Errorf("%w: their common denominator passes %d", errTooLarge, MaxCost)
		}
	}
	g.Scale, g.costs = int(scale.Num().Int64()), make([]int, tiles+1)
	for tile := 1; tile <= tiles; tile++ {
		scaled := new(big.Rat).Mul(costOf(g.Label(tile)), scale)
		if scaled.Cmp(limit) > 0 {
			return fmt.Errorf("%w: that of tile %d, times their common denominator %d, passes %d", errTooLarge, g.Label(tile), g.Scale, MaxCost)
		}
		g.costs[tile] = int(scaled.Num().Int64())
	}
	return nil
}

// Cost returns the cost of a move that begins with a tile.
func (g *Game) Cost(tile int) int {
	if g.costs == nil {
		return 1
	}
	return g.costs[tile]
}

// PathCost returns the cost of legal moves from a board.
func (g *Game) PathCost(board puzzle.Board, path puzzle.Path) (cost int) {
	if !g.Has(Slides | Costs) {
		return len(path)
	}
	tiles, blank := board.Tiles(), board.Blank()
	for i, m := range path {
		target, _ := board.Size().Neighbour(blank, m)
		if !g.Has(Slides) || i == 0 || m != path[i-1] {
			cost += g.Cost(tiles[target])
		}
		tiles[blank], blank = tiles[target], target
	}
	return cost
}

// Exact writes a number of units as a whole number, or as a fraction in its lowest terms.
func Exact(units, scale int) string {
	return big.NewRat(int64(units), int64(max(scale, 1))).RatString()
}

// Rounded writes a number of units for people: whole if it is, and else to six digits.
func Rounded(units, scale int) string {
	if scale <= 1 || units%scale == 0 {
		return strconv.Itoa(units / max(scale, 1))
	}
	return strconv.FormatFloat(Value(units, scale), 'g', 6, 64)
}

// Value returns the nearest float to a number of units.
func Value(units, scale int) float64 { return float64(units) / float64(max(scale, 1)) }

// Steps cuts a path into what the metric counts as moves.
func (g *Game) Steps(path puzzle.Path) (steps []puzzle.Path) {
	for len(path) > 0 {
		run := 1
		for g.Has(Slides) && run < len(path) && path[run] == path[0] {
			run++
		}
		steps, path = append(steps, path[:run]), path[run:]
	}
	return steps
}
