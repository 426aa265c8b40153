package run

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taquin/pdb"
	"taquin/search"
)

// ParseHeuristics reads a list such as "manhattan,pdb:7-8:min", whose form
// docs/study.md describes. What an item leaves open comes from base.
func ParseHeuristics(text string, base search.Options) ([]Heuristic, error) {
	var list []Heuristic
	// Partitions hold commas and pluses too, but never before a letter or a label.
	for _, item := range splitBefore(text, `,\s*(\pL|[^,:=]*=)`) {
		h, err := parseHeuristic(item, base)
		if err != nil {
			return nil, invalidf("heuristic %q: %w", item, err)
		}
		list = append(list, h)
	}
	return list, nil
}

// splitBefore splits at the first character of each match, which it drops.
func splitBefore(text, expression string) (parts []string) {
	start := 0
	for _, match := range regexp.MustCompile(expression).FindAllStringIndex(text, -1) {
		parts, start = append(parts, strings.TrimSpace(text[start:match[0]])), match[0]+1
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

func parseHeuristic(text string, base search.Options) (Heuristic, error) {
	// How many boards are searched is no part of what a heuristic is called.
	h := Heuristic{Name: regexp.MustCompile(`:first-\d+`).ReplaceAllString(text, ""), Options: base}
	if label, rest, found := strings.Cut(text, "="); found {
		h.Name, text = strings.TrimSpace(label), rest
	}
	for i, part := range splitBefore(strings.ToLower(text), `\+\s*\pL`) {
		term := &h.Options
		if i > 0 {
			h.Max = append(h.Max, base)
			term = &h.Max[i-1]
		}
		words := strings.Split(part, ":")
		term.Heuristic, term.Custom = search.Heuristic(strings.TrimSpace(words[0])), nil
		if !slices.Contains(search.Heuristics(), term.Heuristic) {
			return h, fmt.Errorf("%q is not one of %s; write a partition as in pdb:7-8", words[0], heuristicNames())
		}
		for _, word := range words[1:] {
			if err := h.apply(strings.TrimSpace(word), term); err != nil {
				return h, err
			}
		}
	}
	return h, nil
}

func heuristicNames() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(search.Heuristics()), "[]"), " ", ", ")
}

// apply sets one option, either of the whole search or of one term's tables.
func (h *Heuristic) apply(word string, term *search.Options) (err error) {
	kind, notKind := pdb.ParseKind(word)
	count, isCount := strings.CutPrefix(word, "first-")
	switch {
	case slices.Contains(search.Algorithms(), search.Algorithm(word)):
		h.Options.Algorithm = search.Algorithm(word)
		return nil
	case word == "prune" || word == "no-prune":
		h.Options.NoPruning = word == "no-prune"
		return nil
	case isCount:
		if h.Boards, err = strconv.Atoi(count); err != nil || h.Boards < 1 {
			return fmt.Errorf("%q must give a number of boards, as in first-50", word)
		}
		return nil
	case word == "mirror" || word == "no-mirror":
		term.NoMirror = word == "no-mirror"
	case notKind == nil:
		term.Kind = kind
	case word != "" && word[0] >= '0' && word[0] <= '9':
		term.Partition = word
	default:
		return fmt.Errorf("unknown option %q: give a partition, an algorithm, zero-aware, min, mirror, no-mirror, prune, no-prune or first-N", word)
	}
	if term.Heuristic != search.PDB {
		return fmt.Errorf("the option %q suits only pdb", word)
	}
	return nil
}
