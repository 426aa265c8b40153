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
	"taquin/puzzle"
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
	// Pathmax asks the search for bidirectional pathmax, which acts on the value of the whole spec.
	Pathmax bool
}

// Options returns the words of compression, dual lookups and pathmax, as far as the term has them.
func (t Term) Options() []string {
	if t.Pathmax {
		return append(t.Tables.Options(), pathmaxOption)
	}
	return t.Tables.Options()
}

// Pathmax reports whether any term asks for it.
func (s Spec) Pathmax() bool { return slices.ContainsFunc(s, func(t Term) bool { return t.Pathmax }) }

// Supplied is a heuristic from outside the product.
type Supplied struct {
	// One of Estimator and Batch is set.
	Estimator Estimator
	Batch     *Batch
	// Admissible and Consistent are its author's promises.
	Admissible, Consistent bool
	// TableBytes is its memory, if that is declared.
	TableBytes int64
}

// UsesTables reports whether the term is [PDB].
func (t Term) UsesTables() bool { return t.Supplied == nil && t.Name == PDB }

// UsesTables reports whether any term is [PDB].
func (s Spec) UsesTables() bool { return slices.ContainsFunc(s, Term.UsesTables) }

// Is reports whether the spec is one built-in heuristic, of that name and without [Term.Options].
func (s Spec) Is(name string) bool {
	return len(s) == 1 && s[0].Supplied == nil && s[0].Name == name && s[0].Options() == nil
}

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
		known := Spec{term}.Admissible() && !(term.UsesTables() && (term.Tables.Kind == pdb.Classic || term.Tables.Dual))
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

// String returns text that a [Parser] reads back, whatever its defaults, unless a term is a [Custom].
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
		words = append(words, term.Options()...)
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
			estimators[i], err = term.Supplied.Batch.open(ctx, goal)
			if err != nil {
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
			estimators[i] = ofTables(loaded)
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

// TableBytes returns the memory of a term that is not [PDB]. It is unknown if a supplied one declares none.
func (t Term) TableBytes(goal puzzle.Board) (bytes int64, known bool) {
	if t.Supplied != nil {
		return t.Supplied.TableBytes, t.Supplied.TableBytes > 0
	}
	entry, _ := Find(t.Name)
	evaluator, _ := entry.New(goal) // it has no tables for a goal that it cannot serve
	if holder, is := evaluator.(interface{ tableBytes() int64 }); is {
		return holder.tableBytes(), true
	}
	return 0, true
}
