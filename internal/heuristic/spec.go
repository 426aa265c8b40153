package heuristic

import (
	"context"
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
	Entry
	// Tables means something only to [PDB].
	Tables tableset.Choice
	// Pathmax asks the search for bidirectional pathmax, which acts on the value of the whole spec.
	Pathmax bool
	// Supplied says that it is a [Custom] or a [Batch], of which the entry has only its author's word.
	Supplied      bool
	batch         *Batch
	declaredBytes int64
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

// UsesTables reports whether the term is [PDB].
func (t Term) UsesTables() bool { return !t.Supplied && t.Name == PDB }

// UsesTables reports whether any term is [PDB].
func (s Spec) UsesTables() bool { return slices.ContainsFunc(s, Term.UsesTables) }

// Is reports whether the spec is one built-in heuristic, of that name and without [Term.Options].
func (s Spec) Is(name string) bool {
	return len(s) == 1 && !s[0].Supplied && s[0].Name == name && s[0].Options() == nil
}

// Supplied returns the name of the first term from outside the product, if there is one.
func (s Spec) Supplied() (name string, found bool) {
	for _, term := range s {
		if term.Supplied {
			return term.Name, true
		}
	}
	return "", false
}

// IsComputed reports whether every term follows from the goal alone: it is not supplied, and needs no stored tables.
func (s Spec) IsComputed() bool {
	return !slices.ContainsFunc(s, func(t Term) bool { return t.Supplied || t.UsesTables() })
}

// Admissible reports whether the heuristic is known, or promised, never to exceed the true distance.
func (s Spec) Admissible() bool {
	return !slices.ContainsFunc(s, func(t Term) bool { return !t.Admissible })
}

// MayBeInconsistent is false if it is known, or promised, that a move changes the value by no more than the move's cost.
func (t Term) MayBeInconsistent() bool {
	if t.Supplied {
		return t.batch == nil || !t.batch.Consistent
	}
	return !t.Admissible || t.UsesTables() && (t.Tables.Kind == pdb.Classic || t.Tables.Dual)
}

// Batched reports whether any term is a [Batch].
func (s Spec) Batched() bool {
	return slices.ContainsFunc(s, func(t Term) bool { return t.batch != nil })
}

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
func (s Spec) New(ctx context.Context, game *rules.Game, load func(tableset.Choice) (*tableset.Loaded, error)) (_ Estimator, err error) {
	estimators := make([]Estimator, len(s))
	for i, term := range s {
		estimators[i], err = term.estimator(ctx, game, load)
		if err != nil {
			return nil, err
		}
	}
	return Greatest(estimators...), nil
}

func (t Term) estimator(ctx context.Context, game *rules.Game, load func(tableset.Choice) (*tableset.Loaded, error)) (Estimator, error) {
	switch {
	case t.batch != nil:
		// A call without boards lets it get ready, so that no search's clock counts that.
		return &batched{t.batch, ctx, game.Goal}, t.batch.Estimate(ctx, game.Goal, nil, nil)
	case t.UsesTables():
		loaded, err := load(t.Tables)
		if err != nil {
			return nil, err
		}
		return ofTables(loaded, game.Goal.Size()), nil
	case game.Kind != 0:
		return Infallible(t.moves.bound(game)), nil
	}
	evaluator, err := t.New(game.Goal)
	if err != nil {
		return nil, invalid.Mark(err)
	}
	return Infallible(evaluator), nil
}

// TableBytes returns the memory of a term that is not [PDB]. It is unknown if a supplied one declares none.
func (t Term) TableBytes(goal puzzle.Board) (bytes int64, known bool) {
	if t.Supplied {
		return t.declaredBytes, t.declaredBytes > 0
	}
	evaluator, _ := t.New(goal) // it has no tables for a goal that it cannot serve
	if holder, is := evaluator.(interface{ tableBytes() int64 }); is {
		return holder.tableBytes(), true
	}
	return 0, true
}
