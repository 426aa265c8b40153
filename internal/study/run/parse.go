package run

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/heuristic"
	"taquin/internal/invalid"
	"taquin/internal/table/tableset"
	"taquin/search"
)

// ParseHeuristics reads a list such as "manhattan,pdb:7-8:min", whose form
// docs/study.md describes. What an item leaves open comes from base.
func ParseHeuristics(text string, base search.Options) ([]Heuristic, error) {
	var list []Heuristic
	for _, item := range heuristic.SplitList(text) {
		h, err := parseHeuristic(item, base)
		if err != nil {
			return nil, invalid.Errorf("heuristic %q: %w", item, err)
		}
		list = append(list, h)
	}
	return list, nil
}

func parseHeuristic(text string, base search.Options) (Heuristic, error) {
	// How many boards are searched is no part of what a heuristic is called.
	h := Heuristic{Name: regexp.MustCompile(`:first-\d+`).ReplaceAllString(text, ""), Options: base}
	label, rest, found := strings.Cut(text, "=")
	if found {
		h.Name, text = strings.TrimSpace(label), rest
	}
	parser := heuristic.Parser{Batches: base.Supplied, Defaults: tablesOf(base), Option: h.apply, Options: "an algorithm, prune, no-prune, first-N, "}
	spec, err := parser.Parse(text)
	h.Options.Heuristic = search.Heuristic(spec.String())
	return h, err
}

// apply takes an option of the whole search.
func (h *Heuristic) apply(word string) (taken bool, err error) {
	count, isCount := strings.CutPrefix(word, "first-")
	switch {
	case slices.Contains(search.Algorithms(), search.Algorithm(word)):
		h.Options.Algorithm = search.Algorithm(word)
	case word == "prune" || word == "no-prune":
		h.Options.NoPruning = word == "no-prune"
	case isCount:
		h.Boards, err = strconv.Atoi(count)
		if err != nil || h.Boards < 1 {
			return true, fmt.Errorf("%q must give a number of boards, as in first-50", word)
		}
	default:
		return false, nil
	}
	return true, nil
}

func tablesOf(o search.Options) tableset.Choice {
	return tableset.Choice{Partition: o.Partition, Kind: o.Kind, NoMirror: o.NoMirror}
}
