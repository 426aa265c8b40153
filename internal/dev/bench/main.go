// Bench times solve and pdbgen as users run them, beside a peer if one is given,
// and prints Markdown tables. docs/performance.md describes the method.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
)

// bench is one run of the benchmarks.
type bench struct {
	ctx context.Context
	// work holds the programs, and the tables whose building is timed.
	work              string
	tables, published string
	peer, peer24      string
	peerSlides        string
	base              string
	every             int
	quickBoards       int
	seed              uint64
	rounds            int
	marathonTime      time.Duration
}

// section is some tables of figures.
type section struct {
	name string
	run  func(*bench)
}

// usualSections is how many of the first sections run if none is named. The others are long.
const usualSections = 7

var sections = []section{
	{"build", (*bench).build},
	{"start", (*bench).start},
	{"random", (*bench).random},
	{"antipodes", (*bench).antipodes},
	{"korf", (*bench).korf},
	{"techniques", (*bench).techniques},
	{"twins", (*bench).twins},
	{"slides", (*bench).slides},
	{"heavy", (*bench).heavy},
	{"build24", (*bench).build24},
	{"start24", (*bench).start24},
	{"five24", (*bench).five24},
	{"hard24", (*bench).hard24},
	{"quick", (*bench).quick},
	{"walls", (*bench).walls},
	{"stages", (*bench).stages},
	{"marathon24", (*bench).marathon24},
}

func main() {
	b := new(bench)
	cmd := &cobra.Command{
		Use: "bench [SECTION...]", Short: "Time solve and pdbgen. Without a section, run those of the 15-puzzle",
		Args: cobra.OnlyValidArgs, RunE: b.run,
	}
	for _, s := range sections {
		cmd.ValidArgs = append(cmd.ValidArgs, s.name)
	}
	cmd.Long = fmt.Sprintf("%s.\nThe sections are %v.", cmd.Short, cmd.ValidArgs)
	flags := cmd.Flags()
	flags.StringVar(&b.tables, "dir", "", "the folder of the tables (default: solve's)")
	flags.StringVar(&b.published, "boards", filepath.Join("..", "shared", "boards"), "the folder of the published boards")
	flags.StringVar(&b.peer, "peer", "", "a program that reads a 15-puzzle a line, with the goal 0 1 2 …, and answers each with its length")
	flags.StringVar(&b.peer24, "peer24", "", "the same for the 24-puzzle")
	flags.StringVar(&b.peerSlides, "peer-slides", "", "the same for the 15-puzzle, answering with the number of slides")
	flags.StringVar(&b.base, "base", "", "the folder of another build's programs, to compare with")
	flags.IntVar(&b.quickBoards, "quick-boards", 5, "the 6x6 and 7x7 boards of quick, whose other rows have more; each adds up to 78 s")
	flags.IntVar(&b.every, "every", 1, "take every `N`th board in hard24 and the long rows of walls")
	flags.Uint64Var(&b.seed, "seed", uint64(time.Now().Unix()), "the seed of the random boards (default: the time)")
	flags.Lookup("seed").DefValue = "0"
	flags.IntVar(&b.rounds, "rounds", 5, "how often each program runs; the median counts")
	flags.DurationVar(&b.marathonTime, "marathon", 30*time.Minute, "the time for marathon24")
	os.Exit(cli.Main(cmd))
}

func (b *bench) run(cmd *cobra.Command, names []string) (err error) {
	b.ctx, b.rounds = cmd.Context(), max(1, b.rounds)
	b.work, err = os.MkdirTemp("", "taquin-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.work)
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case failure:
			err = cmp.Or(b.ctx.Err(), stopped.error)
		default:
			panic(stopped)
		}
	}()
	b.runOnce(program{name: "go build", path: "go", args: []string{"build", "-o", b.work, "taquin/cmd/solve", "taquin/cmd/pdbgen"}})
	b.store()
	for i, s := range sections {
		if slices.Contains(names, s.name) || len(names) == 0 && i < usualSections {
			s.run(b)
		}
	}
	return nil
}

// failure ends the whole run, as no figure after it could be trusted.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}
