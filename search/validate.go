package search

import (
	"cmp"
	"math"
	"slices"

	"taquin/puzzle"
)

// complete checks the options, and fills in their defaults.
func (o *Options) complete() error {
	o.Algorithm, o.Heuristic = cmp.Or(o.Algorithm, IDA), cmp.Or(o.Heuristic, PDB)
	everyMove := puzzle.Path{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down}
	if len(o.Order) == 0 {
		o.Order = everyMove
	}
	weighs := o.Algorithm == IDA || o.Algorithm == PlainIDA || o.Algorithm == AStar
	switch {
	case !slices.Contains(Algorithms(), o.Algorithm):
		return invalidf("unknown algorithm %q: the algorithms are %v", o.Algorithm, Algorithms())
	case !slices.Contains(Heuristics(), o.Heuristic):
		return invalidf("unknown heuristic %q: the heuristics are %v", o.Heuristic, Heuristics())
	case !slices.Equal(slices.Sorted(slices.Values(o.Order)), everyMove):
		return invalidf("the order %v must have each of U, L, R and D once", o.Order)
	case o.Weight != 0 && !(o.Weight >= 1) || math.IsInf(o.Weight, 0):
		return invalidf("the weight %v must be a number from 1 up", o.Weight)
	case o.Weight > 1 && !weighs:
		return invalidf("only ida, ida-plain and astar take a weight, not %s", o.Algorithm)
	case o.MaxSolutions > 0 && o.Algorithm == Quick:
		return invalidf("quick cannot list the optimal solutions")
	case o.MaxSolutions < 0 || o.Limits.Timeout < 0 || o.Limits.MaxMemory < 0 || o.Limits.MaxDepth < 0:
		return invalidf("a limit cannot be negative")
	}
	return nil
}

func (o *Options) usesTables() bool {
	return o.Heuristic == PDB && o.Custom == nil && o.Algorithm.Informed() && o.Algorithm != Quick
}

// isTuned reports whether package ida runs the search.
func (o *Options) isTuned() bool {
	return o.usesTables() && o.Algorithm == IDA && o.Weight <= 1 && o.Observe == nil
}
