package run

import (
	"fmt"
	"slices"
	"strings"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/invalid"
	"taquin/search"
)

// Sweep returns a row for each heuristic, each of the algorithms if it names none, and
// each of the weights if the algorithm takes one. Among several algorithms, one that
// takes no heuristic gets one row in all. There must be an algorithm.
func Sweep(heuristics []Heuristic, algorithms []search.Algorithm, weights []float64) (rows []Heuristic, err error) {
	var uninformed []Heuristic
	for _, h := range heuristics {
		first, own := len(rows), algorithms
		if h.Options.Algorithm != "" {
			own = []search.Algorithm{h.Options.Algorithm}
		}
		for _, algorithm := range own {
			row := h
			row.Options.Algorithm = algorithm
			switch {
			case len(own) == 1:
				rows = append(rows, row.weighted(weights)...)
			case takes(algorithm, engine.Heuristic):
				row.variant = []string{string(algorithm)}
				rows = append(rows, row.weighted(weights)...)
			case !slices.ContainsFunc(uninformed, func(u Heuristic) bool { return u.Options.Algorithm == algorithm }):
				row.Options.Heuristic, row.Options.Custom = search.NoHeuristic, nil
				uninformed = append(uninformed, Heuristic{Name: string(algorithm), Options: row.Options})
			}
		}
		for i := first + 1; i < len(rows); i++ {
			rows[i].repeats = true
		}
	}
	rows = append(rows, uninformed...)
	if len(weights) > 0 && slices.Max(weights) > 1 && !slices.ContainsFunc(rows, func(h Heuristic) bool { return h.Options.Weight > 1 }) {
		return nil, invalid.Errorf("none of these algorithms takes a weight: those that do are %v", catalog.Names[string](engine.Weight))
	}
	return rows, nil
}

func (h Heuristic) weighted(weights []float64) (rows []Heuristic) {
	if len(weights) == 0 || !takes(h.Options.Algorithm, engine.Weight) {
		return []Heuristic{h}
	}
	for _, weight := range weights {
		row := h
		row.Options.Weight = weight
		if len(weights) > 1 {
			row.variant = append(slices.Clip(h.variant), fmt.Sprint("weight ", weight))
		}
		rows = append(rows, row)
	}
	return rows
}

func (h Heuristic) rowName() string {
	if h.variant == nil {
		return h.name()
	}
	return fmt.Sprintf("%s (%s)", h.name(), strings.Join(h.variant, ", "))
}

func takes(algorithm search.Algorithm, setting engine.Setting) bool {
	return catalog.Find(algorithm).Takes.Has(setting)
}
