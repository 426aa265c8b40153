package cli

import (
	"errors"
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

// readHeuristic checks nothing, since the --external that it names may follow.
func readHeuristic(text string) (search.Heuristic, error) {
	if text == "" {
		return "", errors.New("it must name a heuristic")
	}
	return search.Heuristic(strings.ToLower(text)), nil
}

// AddHeuristicList gives cmd a --heuristic that takes several, separated by commas.
func (s *Search) AddHeuristicList(cmd *cobra.Command) {
	heuristicFlag(cmd, &s.heuristics, func(text string) (list []search.Heuristic, err error) {
		for _, item := range heuristic.SplitList(text) {
			name, err := readHeuristic(item)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(list, name) {
				list = append(list, name)
			}
		}
		return list, nil
	}, "the estimates' `NAMES`")
	markList(cmd.Flags().Lookup("heuristic"))
}

// Heuristics returns those of [Search.AddHeuristicList].
func (s *Search) Heuristics() []search.Heuristic { return s.heuristics }
