package heuristic

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/table/tableset"
	"taquin/pdb"
)

// Spec names a heuristic: the greatest of its terms.
type Spec []Term

// Term is a built-in heuristic, or one that a program supplies.
type Term struct {
	Name string
	// Tables means something only to [PDB].
	Tables tableset.Choice
	// Supplied, if set, is the heuristic, and Name only labels it.
	Supplied *Supplied
}

// Supplied is a heuristic from outside the product.
type Supplied struct {
	// One of Estimator and Batch is set.
	Estimator Estimator
	Batch     *Batch
	// Admissible and Consistent are its author's promises.
	Admissible, Consistent bool
}

// UsesTables reports whether the term is [PDB].
func (t Term) UsesTables() bool { return t.Supplied == nil && t.Name == PDB }

// UsesTables reports whether any term is [PDB].
func (s Spec) UsesTables() bool { return slices.ContainsFunc(s, Term.UsesTables) }

// Is reports whether the spec is one built-in heuristic, of that name.
func (s Spec) Is(name string) bool { return len(s) == 1 && s[0].Supplied == nil && s[0].Name == name }

// Supplied returns the name of the first term from outside the product, if there is one.
func (s Spec) Supplied() (name string, found bool) {
	for _, term := range s {
		if term.Supplied != nil {
			return term.Name, true
		}
	}
	return "", false
}

// Admissible reports whether the heuristic is known, or promised, never to exceed the true distance.
func (s Spec) Admissible() bool {
	for _, term := range s {
		if term.Supplied != nil {
			if !term.Supplied.Admissible {
				return false
			}
		} else if entry, _ := Find(term.Name); !entry.Admissible {
			return false
		}
	}
	return true
}

// Inconsistent returns the first term of which it is not known that a move changes its
// value by no more than the move's cost.
func (s Spec) Inconsistent() (term Term, found bool) {
	for _, term := range s {
		known := Spec{term}.Admissible() && !(term.UsesTables() && term.Tables.Kind == pdb.Classic)
		if !known || term.Supplied != nil && !term.Supplied.Consistent {
			return term, true
		}
	}
	return Term{}, false
}

// Batched reports whether any term is a [Batch].
func (s Spec) Batched() bool { return slices.ContainsFunc(s, Term.IsBatch) }

// IsBatch reports whether the term is a [Batch].
func (t Term) IsBatch() bool { return t.Supplied != nil && t.Supplied.Batch != nil }

// String returns text that a [Parser] reads back, whatever its defaults, unless a term is [FromFunction].
func (s Spec) String() string {
	texts := make([]string, len(s))
	for i, term := range s {
		words := []string{term.Name}
		if term.UsesTables() {
			mirror := "mirror"
			if term.Tables.NoMirror {
				mirror = "no-mirror"
			}
			words = append(words, term.Tables.Partition, term.Tables.Kind.String(), mirror)
		}
		texts[i] = strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ":")
	}
	return strings.Join(texts, "+")
}

// New returns the heuristic for a game, whose rules must pass [Spec.CheckRules]. It gets
// the tables of each [PDB] term from load, and asks each [Batch] under ctx.
func (s Spec) New(ctx context.Context, game *rules.Game, load func(tableset.Choice) (*tableset.Loaded, error)) (Estimator, error) {
	if game.Kind != 0 {
		return s.forOtherRules(game, load)
	}
	goal := game.Goal
	estimators := make([]Estimator, len(s))
	for i, term := range s {
		entry, known := Find(term.Name)
		switch {
		case term.IsBatch():
			var err error
			if estimators[i], err = term.Supplied.Batch.open(ctx, goal); err != nil {
				return nil, err
			}
		case term.Supplied != nil:
			estimators[i] = term.Supplied.Estimator
		case !known:
			return nil, invalid.Mark(unknown(term.Name, nil))
		case term.UsesTables():
			loaded, err := load(term.Tables)
			if err != nil {
				return nil, err
			}
			estimators[i] = Infallible(Tables(loaded.Patterns))
		default:
			evaluator, err := entry.New(goal)
			if err != nil {
				return nil, invalid.Mark(err)
			}
			estimators[i] = Infallible(evaluator)
		}
	}
	return Greatest(estimators...), nil
}

func unknown(name string, batches []Batch) error {
	names := Names()
	for _, b := range batches {
		names = append(names, b.Name)
	}
	return fmt.Errorf("%q is not one of %s; write a partition as in pdb:7-8", name, strings.Join(names, ", "))
}

// FromFunction returns the term that evaluates each board afresh with estimate.
func FromFunction(name string, estimate func(tiles []uint8) int, admissible bool) Term {
	return Term{Name: name, Supplied: &Supplied{Estimator: Infallible(Function(estimate)), Admissible: admissible}}
}
