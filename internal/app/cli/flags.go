package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"taquin/internal/table/tableset"
	"taquin/internal/text"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

const maxThreads = 4096

// Common holds the flags that every command has.
type Common struct {
	Dir       string
	Size      puzzle.Size // zero unless given
	Goal      string      // "" unless given
	Partition string
	Kind      pdb.Kind
	Threads   int
	Format    text.Format
	RuleFlags
}

// AddFlags gives cmd the common flags.
func (c *Common) AddFlags(cmd *cobra.Command) {
	c.Threads, c.Format = runtime.GOMAXPROCS(0), text.Plain
	flags := cmd.Flags()
	flags.SortFlags = false
	Flag(cmd, &c.Size, "size", puzzle.ParseSize, "columns by rows, as `WxH`")
	flags.StringVar(&c.Goal, "goal", "", "the `GOAL`: last (1 2 … 0), first (0 1 2 …), snail or any board (default last)")
	Complete(cmd, "goal", []string{"last", "first", "snail"})
	Choice(cmd, &c.Format, "format", text.Formats(), "the output's `FORMAT`")
	Flag(cmd, &c.Threads, "threads", Between(1, maxThreads), "use `N` cores")
	flags.StringVar(&c.Dir, "dir", "", "keep tables in `DIR` (default $TAQUIN_DIR, else taquin in your cache folder)")
	flags.StringVar(&c.Partition, "partition", "", "the tables' `TILES`: a name such as 7-8, or groups such as 1..7/8..15; + takes the maximum of several")
	Flag(cmd, &c.Kind, "blank", tableset.ParseKind, "the `KIND` of table: zero-aware, or min for the classic one (default zero-aware)")
	Complete(cmd, "blank", []string{pdb.ZeroAware.String(), pdb.Classic.String()})
	Complete(cmd, "partition", []string{"5-5-5", "6-6-3", "7-8", "6-6-6-6"})
}

// Store returns the store of tables, which reports to progress.
func (c *Common) Store(progress *Progress) *pdb.Store {
	return pdb.NewStore(pdb.Config{Dir: c.Dir, Threads: c.Threads, Report: progress.Table})
}

// Solver returns a solver that takes its tables from store and reports to progress.
func (c *Common) Solver(store *pdb.Store, progress *Progress) *search.Solver {
	return search.NewSolver(search.Config{Threads: c.Threads, Tables: store, CancelLoads: true, Notify: progress.Notify})
}

// Search holds the flags that choose a search. Limits set before the flags are added are their defaults.
type Search struct {
	Limits search.Limits

	algorithm     search.Algorithm
	heuristic     search.Heuristic
	order         puzzle.Path
	weight        float64
	batch, width  int
	mirror, prune bool
	heuristics    []search.Heuristic
	externals     externals
}

// AddFlags gives cmd --algorithm, --heuristic and the flags of [Search.AddTuningFlags].
func (s *Search) AddFlags(cmd *cobra.Command) {
	s.algorithm, s.heuristic = search.IDA, search.PDB
	Choice(cmd, &s.algorithm, "algorithm", search.Algorithms(), "the search's `NAME`")
	heuristicFlag(cmd, &s.heuristic, readHeuristic, "the estimate's `NAME`")
	s.AddTuningFlags(cmd)
}

// AddTuningFlags gives cmd the limits, the settings of the algorithms, and --external.
func (s *Search) AddTuningFlags(cmd *cobra.Command) {
	Flag(cmd, &s.Limits.Timeout, "timeout", ParseDuration, "stop a search after `TIME`, such as 2s")
	Flag(cmd, &s.Limits.MaxNodes, "max-nodes", Between[uint64](0, 1e18), "stop a search after generating `N` nodes")
	Flag(cmd, &s.Limits.MaxMemory, "max-memory", ParseBytes, "stop a search whose nodes take `SIZE`, such as 500MB (default half of the free memory)")
	Flag(cmd, &s.Limits.MaxDepth, "max-depth", Between(1, 1_000_000_000), "look only for solutions of up to `N` moves")
	Flag(cmd, &s.weight, "weight", parseWeight, "multiply h by `W`, for a sooner answer of at most W times the optimum")
	Flag(cmd, &s.width, "width", Between(1, 100_000_000), "let beam keep `N` nodes at each depth (default 1000)")
	Flag(cmd, &s.batch, "batch", Between(1, 1_000_000), "expand up to `N` nodes for each call of the heuristic (default 1, and 1000 for beam)")
	Flag(cmd, &s.order, "order", parseOrder, "try the blank's moves in this `ORDER` (default ULRD)")
	cmd.Flags().BoolVar(&s.mirror, "mirror", true, "also look up the board mirrored in its diagonal")
	cmd.Flags().BoolVar(&s.prune, "prune", true, "let ida skip duplicate paths, not only the move back")
	s.AddExternalFlags(cmd)
}

// Options returns the search that the flags describe.
func (s *Search) Options(common *Common) search.Options {
	return search.Options{
		Rules:     common.Rules,
		Algorithm: s.algorithm,
		Heuristic: s.heuristic,
		Partition: common.Partition,
		Kind:      common.Kind,
		NoMirror:  !s.mirror,
		NoPruning: !s.prune,
		Order:     s.order,
		Weight:    s.weight,
		Batch:     s.batch,
		Width:     s.width,
		Supplied:  s.externals.supplied,
		Limits:    s.Limits,
	}
}
