package run

import (
	"fmt"
	"slices"
	"strings"

	"taquin/internal/engine"
	"taquin/internal/heuristic"
	"taquin/internal/table/lookup"
	"taquin/internal/table/tableset"
	"taquin/search"
)

// Stored journals depend on these words.

// describeSpec is given the tables of the terms that have any.
func describeSpec(spec heuristic.Spec, tables map[tableset.Choice]*tableset.Loaded) string {
	texts := make([]string, len(spec))
	for i, term := range spec {
		words := []string{term.Name}
		if term.Supplied {
			words[0] = term.Title
		} else if term.UsesTables() {
			words[0] = fmt.Sprintf("%v tables %s", term.Tables.Kind, term.Tables.Partition)
			if !term.Tables.NoMirror && isMirrored(tables[term.Tables]) {
				words = append(words, "mirrored")
			}
		}
		texts[i] = strings.Join(append(words, term.Options()...), ", ")
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return "maximum of (" + strings.Join(texts, ") and (") + ")"
}

func isMirrored(tables *tableset.Loaded) bool {
	if tables.Colours != nil {
		return len(tables.Colours.Views) > 1
	}
	views := tables.Patterns
	if tables.Variant != nil {
		views = tables.Variant.Forward
	}
	return slices.ContainsFunc(views.Views, func(v lookup.View) bool { return v.Mirrored })
}

func describeSearch(algorithm search.Algorithm, o search.Options) string {
	words := []string{string(algorithm)}
	add := func(given bool, format string, args ...any) {
		if given {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	add(takes(algorithm, engine.Pruning) && o.NoPruning, "no move pruning")
	add(len(o.Order) > 0, "order %v", o.Order)
	add(o.Weight > 1, "weight %v", o.Weight)
	add(takes(algorithm, engine.Width) && o.Width > 0, "width %d", o.Width)
	add(takes(algorithm, engine.Batch) && o.Batch > 0, "batches of %d", o.Batch)
	add(o.Limits.Timeout > 0, "up to %v", o.Limits.Timeout)
	add(o.Limits.MaxNodes > 0, "up to %d nodes", o.Limits.MaxNodes)
	add(o.Limits.MaxMemory > 0, "up to %d bytes", o.Limits.MaxMemory)
	add(o.Limits.MaxDepth > 0, "up to %d moves", o.Limits.MaxDepth)
	return strings.Join(words, ", ")
}
