package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"taquin/internal/table/tableset"
	"taquin/internal/text"
	"taquin/pdb"
	"taquin/puzzle"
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

	// These are zero for a command that has only the usual rules.
	metric     puzzle.Metric
	cost, lock string
	alike      bool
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
