package search

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/invalid"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
)

// complete checks the options, fills in their defaults, and looks up what they name.
func (o *Options) complete() (catalog.Request, error) {
	o.Algorithm, o.Heuristic = cmp.Or(o.Algorithm, IDA), cmp.Or(o.Heuristic, PDB)
	everyMove := puzzle.Path{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down}
	if len(o.Order) == 0 {
		o.Order = everyMove
	}
	r := catalog.Request{Algorithm: catalog.Find(o.Algorithm), Weighted: o.Weight > 1, Observed: o.Observe != nil, Listing: o.MaxSolutions > 0, Rules: rules.KindOf(o.Rules)}
	if r.Algorithm == nil {
		return r, invalid.Errorf("unknown algorithm %q: the algorithms are %v", o.Algorithm, Algorithms())
	}
	var err error
	r.Heuristic, err = o.spec(r.Algorithm)
	if err != nil {
		return r, err
	}
	if err := cmp.Or(rules.Check(o.Rules), checkAlgorithm(r), r.Heuristic.CheckRules(r.Rules)); err != nil {
		return r, invalid.Mark(err)
	}
	inconsistent := slices.IndexFunc(r.Heuristic, heuristic.Term.MayBeInconsistent)
	switch {
	case !slices.Equal(o.Order, everyMove) && !slices.Equal(slices.Sorted(slices.Values(o.Order)), everyMove):
		err = invalid.Errorf("the order %v must have each of U, L, R and D once", o.Order)
	case o.Weight != 0 && !(o.Weight >= 1) || math.IsInf(o.Weight, 0):
		err = invalid.Errorf("the weight %v must be a number from 1 up", o.Weight)
	case r.Weighted && !r.Algorithm.Takes.Has(engine.Weight):
		err = invalid.Errorf("only %s take a weight, not %s", taking(engine.Weight), o.Algorithm)
	case o.Batch < 0 || o.Width < 0:
		err = invalid.Errorf("a batch or a width cannot be negative")
	case r.Algorithm.NeedsConsistency && inconsistent >= 0 && r.Heuristic.Admissible():
		// One that is not even admissible may run, since nothing is claimed of its answer.
		err = invalid.Errorf("%s proves an answer only with a consistent heuristic, and %v is not known to be one", o.Algorithm, r.Heuristic[inconsistent:][:1])
	case r.Heuristic.Pathmax() && !r.Algorithm.Takes.Has(engine.Pathmax):
		err = invalid.Errorf("only %s take bpmx, not %s", taking(engine.Pathmax), o.Algorithm)
	case r.Heuristic.Pathmax() && r.Observed:
		err = invalid.Errorf("a search with bpmx cannot be traced")
	case r.Observed && !r.Algorithm.Anytime && !r.Algorithm.Takes.Has(engine.Trace):
		err = invalid.Errorf("only %s can be traced, not %s", taking(engine.Trace), o.Algorithm)
	case o.MaxSolutions > 0 && whyUnproven(r) != "":
		err = invalid.Errorf("listing the optimal solutions needs a proof of the optimum, which %s", whyUnproven(r))
	case o.MaxSolutions > 0 && !r.Algorithm.Takes.Has(engine.AllSolutions):
		err = invalid.Errorf("%s cannot list the optimal solutions", o.Algorithm)
	case o.MaxSolutions < 0 || o.Limits.Timeout < 0 || o.Limits.MaxMemory < 0 || o.Limits.MaxDepth < 0:
		err = invalid.Errorf("a limit cannot be negative")
	}
	return r, err
}

// checkAlgorithm refuses one that cannot honour the rules.
func checkAlgorithm(r catalog.Request) error {
	refused := r.Algorithm.Refused(r.Rules)
	if refused != 0 {
		return fmt.Errorf("%w; these do: %s", refused.Refusal("the algorithm "+r.Algorithm.Name), taking(engine.Rules))
	}
	return nil
}

func taking(setting engine.Setting) string { return strings.Join(catalog.Names[string](setting), ", ") }

// spec returns the heuristic that the algorithm is to use.
func (o *Options) spec(algorithm *engine.Algorithm) (heuristic.Spec, error) {
	if err := heuristic.CheckBatches(o.Supplied); err != nil {
		return nil, invalid.Mark(err)
	}
	parser := heuristic.Parser{Batches: o.Supplied, Defaults: tableset.Choice{Partition: o.Partition, Kind: o.Kind, NoMirror: o.NoMirror}}
	spec, err := parser.Parse(string(o.Heuristic))
	custom := o.Custom
	switch {
	case err != nil:
		return nil, invalid.Errorf("unknown heuristic %q: %w", o.Heuristic, err)
	case !algorithm.Takes.Has(engine.Heuristic):
		return heuristic.Only(heuristic.None), nil
	case custom == nil:
		return spec, nil
	case custom.Estimate == nil:
		return nil, invalid.Errorf("the custom heuristic %q has no Estimate", custom.Name)
	default:
		return heuristic.Spec{custom.Term()}, nil
	}
}

// whyUnproven says why a search cannot prove its answer optimal, or returns "".
func whyUnproven(r catalog.Request) string {
	cannot := r.Algorithm.Name + " cannot give"
	switch {
	case !r.Algorithm.Optimal:
		return cannot
	case r.Weighted:
		return cannot + " with a weight"
	case !r.Heuristic.Admissible():
		return cannot + " with a heuristic that is not admissible"
	}
	return ""
}
