package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/heuristic"
	"taquin/search"
)

func heuristicFlag[T any](cmd *cobra.Command, target *T, parse func(string) (T, error), usage string) {
	usage += ": " + strings.Join(heuristic.Names(), ", ") + "; a+b takes the greater, and pdb:7-8 names the tables"
	Flag(cmd, target, "heuristic", parse, usage)
	Complete(cmd, "heuristic", heuristic.Names())
}

func parseHeuristic(text string) (search.Heuristic, error) {
	_, err := heuristic.Parser{}.Parse(text)
	return search.Heuristic(strings.ToLower(text)), err
}

// HeuristicList gives cmd a --heuristic that takes several, separated by commas.
func HeuristicList(cmd *cobra.Command, target *[]search.Heuristic) {
	heuristicFlag(cmd, target, func(text string) (list []search.Heuristic, err error) {
		for _, item := range heuristic.SplitList(text) {
			name, err := parseHeuristic(item)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(list, name) {
				list = append(list, name)
			}
		}
		return list, nil
	}, "the estimates' `NAMES`")
}
