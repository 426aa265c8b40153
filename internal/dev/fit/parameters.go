package main

import (
	"slices"

	"taquin/internal/engine/quick/fitted"
)

// A weight is a sum of parameters: one of its own, and some that it shares with
// the terms that look the same in a coarser view. So a rare term learns from the common ones.

// parameterName is a view, and what a term looks like in it.
type parameterName struct {
	view int
	seen [4]int
}

// view reduces a term to a few numbers.
type view func(t fitted.Term) [4]int

func abs(n int) int { return max(n, -n) }

func longer(o fitted.Offset) int { return max(abs(o.X), abs(o.Y)) }

func key(o fitted.Offset) int { return 100*o.Y + o.X }

// clamped keeps A, B and C within radii.
func clamped(a, b, c int) view {
	return func(t fitted.Term) [4]int { return [4]int{key(t.A.Clamp(a)), key(t.B.Clamp(b)), key(t.C.Clamp(c))} }
}

// homesApart returns the offset between the homes of a pair.
func homesApart(t fitted.Term) fitted.Offset {
	return fitted.Offset{X: t.A.X + t.C.X - t.B.X, Y: t.A.Y + t.C.Y - t.B.Y}
}

var views = map[fitted.Kind][]view{
	fitted.Home: {
		clamped(3, 1, 0),
		func(t fitted.Term) [4]int { return [4]int{t.A.X + t.A.Y, min(t.B.Steps(), 2)} },
		func(t fitted.Term) [4]int { return [4]int{max(t.A.X, t.A.Y), t.B.Steps()} },
	},
	fitted.Blank: {
		clamped(4, 1, 0),
		func(t fitted.Term) [4]int { return [4]int{key(t.A), min(t.B.Steps(), 4)} },
	},
	fitted.Pair: {
		clamped(4, 1, 1),
		clamped(4, 2, 2),
		func(t fitted.Term) [4]int { return [4]int{key(t.A), key(homesApart(t))} },
		func(t fitted.Term) [4]int { return [4]int{key(t.A.Clamp(1)), key(homesApart(t).Clamp(1))} },
		func(t fitted.Term) [4]int {
			return [4]int{key(t.A), key(homesApart(t).Clamp(2)), min(t.B.Steps(), t.C.Steps(), 2)}
		},
		func(t fitted.Term) [4]int { return [4]int{key(t.A), t.B.Steps(), t.C.Steps()} },
	},
}

// parametersOf returns the names of a term's shared parameters. A name may come more than once.
func parametersOf(t fitted.Term) (names []parameterName) {
	kind := 100 * int(t.Kind)
	for i, see := range views[t.Kind] {
		var looks [][4]int
		for _, image := range t.Images(nil) {
			looks = append(looks, see(image))
		}
		names = append(names, parameterName{kind + i, slices.MinFunc(looks, func(a, b [4]int) int { return slices.Compare(a[:], b[:]) })})
	}
	// A parameter for each step is a slope, which keeps long offsets in order.
	slopes := func(view, length int) {
		for step := range length {
			names = append(names, parameterName{kind + view, [4]int{step}})
		}
	}
	switch t.Kind {
	case fitted.Way, fitted.Return:
		slopes(0, abs(t.A.X))
		slopes(0, abs(t.A.Y))
	case fitted.Urgency:
		slopes(0, 1+longer(t.A))
		slopes(1, t.A.Steps()-longer(t.A))
	}
	return names
}
