package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/heuristic"
	"taquin/internal/heuristic/external"
	"taquin/puzzle"
	"taquin/search"
)

// Search holds the flags that choose a search.
type Search struct {
	// Heuristics are those of [Search.AddHeuristicList].
	Heuristics []search.Heuristic

	options       search.Options
	mirror, prune bool

	// The definitions of --external and the promises make programs, which options.Supplied lists in the same order.
	definitions, promises []string
	programs              []*external.Program
}

// AddFlags gives cmd --algorithm, --heuristic and the flags of [Search.AddTuningFlags].
func (s *Search) AddFlags(cmd *cobra.Command) {
	o := &s.options
	o.Algorithm, o.Heuristic = search.IDA, search.PDB
	Choice(cmd, &o.Algorithm, "algorithm", search.Algorithms(), "the search's `NAME`")
	Flag(cmd, &o.Heuristic, "heuristic", readHeuristic, "the estimate's `NAME`"+heuristicHelp())
	Complete(cmd, "heuristic", heuristic.Names())
	s.AddTuningFlags(cmd, search.Limits{})
}

// AddHeuristicList gives cmd a --heuristic that takes several, separated by commas.
func (s *Search) AddHeuristicList(cmd *cobra.Command) {
	parse := func(text string) ([]search.Heuristic, error) {
		return parseEach(heuristic.SplitList(text), readHeuristic)
	}
	List(cmd, &s.Heuristics, "heuristic", parse, "the estimates' `NAMES`"+heuristicHelp())
	Complete(cmd, "heuristic", heuristic.Names())
}

func heuristicHelp() string {
	return ": " + strings.Join(heuristic.Names(), ", ") + "; a+b takes the greater, and pdb:7-8 names the tables"
}

// readHeuristic checks nothing, since the --external that it names may follow.
func readHeuristic(text string) (search.Heuristic, error) {
	if text == "" {
		return "", errors.New("it must name a heuristic")
	}
	return search.Heuristic(strings.ToLower(text)), nil
}

// AddTuningFlags gives cmd the limits with their defaults, the settings of the algorithms, and --external.
func (s *Search) AddTuningFlags(cmd *cobra.Command, limits search.Limits) {
	o := &s.options
	o.Limits = limits
	Flag(cmd, &o.Limits.Timeout, "timeout", ParseDuration, "stop a search after `TIME`, such as 2s")
	Flag(cmd, &o.Limits.MaxNodes, "max-nodes", Between[uint64](0, 1e18), "stop a search after generating `N` nodes")
	Flag(cmd, &o.Limits.MaxMemory, "max-memory", ParseBytes, "stop a search whose nodes take `SIZE`, such as 500MB (default half of the free memory)")
	Flag(cmd, &o.Limits.MaxDepth, "max-depth", Between(1, 1_000_000_000), "look only for solutions of up to `N` moves")
	Flag(cmd, &o.Weight, "weight", parseWeight, "multiply h by `W`, for a sooner answer of at most W times the optimum")
	Flag(cmd, &o.Width, "width", Between(1, 100_000_000), "let beam keep `N` nodes at each depth (default 1000)")
	Flag(cmd, &o.Batch, "batch", Between(1, 1_000_000), "expand up to `N` nodes for each call of the heuristic (default 1, and 1000 for beam)")
	Flag(cmd, &o.Order, "order", parseOrder, "try the blank's moves in this `ORDER` (default ULRD)")
	cmd.Flags().BoolVar(&s.mirror, "mirror", true, "also look up the board mirrored in its diagonal")
	cmd.Flags().BoolVar(&s.prune, "prune", true, "let ida skip duplicate paths, not only the move back")
	s.addExternalFlags(cmd)
}

// WeightList makes the --weight of [Search.AddTuningFlags] take several, separated by commas.
func WeightList(cmd *cobra.Command, target *[]float64) {
	flag := cmd.Flags().Lookup("weight")
	flag.Usage = "multiply h by each of the `WEIGHTS`, such as 1,1.5,2, for a row each"
	flag.Value = value[[]float64]{target, listOf(parseWeight), listType}
}

// Options returns the search that the flags describe.
func (s *Search) Options(common *Common) search.Options {
	o := s.options
	o.Rules = puzzle.Rules{Metric: common.metric, Cost: common.cost}
	o.Partition, o.Kind = common.Partition, common.Kind
	o.NoMirror, o.NoPruning = !s.mirror, !s.prune
	return o
}
