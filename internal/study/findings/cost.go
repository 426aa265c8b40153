package findings

import (
	"cmp"
	"encoding/json"
	"math"

	"taquin/internal/grid/rules"
	"taquin/internal/stats"
)

// Cost is a length, a bound or a heuristic's value. Searches count fractional costs in
// whole units; a Cost keeps their scale, and gives out no number of units. The zero Cost is unknown.
type Cost struct{ units, scale int }

// CostOf returns the cost of so many units, of which scale make 1.
func CostOf(units, scale int) Cost { return Cost{units, max(scale, 1)} }

// Known reports whether there is a cost.
func (c Cost) Known() bool { return c.scale > 0 }

// Value returns the cost as users count it, or NaN.
func (c Cost) Value() float64 {
	if !c.Known() {
		return math.NaN()
	}
	return rules.Value(c.units, c.scale)
}

// Minus subtracts exactly. The difference is unknown if either cost is.
func (c Cost) Minus(other Cost) Cost { return Cost{c.units - other.units, min(c.scale, other.scale)} }

// Exceeds is false if either cost is unknown.
func (c Cost) Exceeds(other Cost) bool { return c.Value() > other.Value() }

// Or returns c if it is known, and else other.
func (c Cost) Or(other Cost) Cost { return cmp.Or(c, other) }

// String gives every digit, or nothing if the cost is unknown.
func (c Cost) String() string { return stats.Number(c.Value()).String() }

// MarshalJSON writes the value.
func (c Cost) MarshalJSON() ([]byte, error) { return stats.Number(c.Value()).MarshalJSON() }

// UnmarshalJSON reads a number of moves, or null.
func (c *Cost) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	c.scale = 1
	return json.Unmarshal(text, &c.units)
}
