// Bench times solve and pdbgen as users run them, beside a peer if one is given,
// and prints Markdown tables. docs/performance.md describes the method.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	run  func(*bench) error
	// tables, if set, are the arguments with which pdbgen first stores what the section needs beside the usual tables.
	tables string
}

// usualSections is how many of the first sections run if none is named. The others are long.
const usualSections = 7

var sections = []section{
	{"build", (*bench).build, ""},
	{"start", (*bench).start, ""},
	{"random", (*bench).random, ""},
	{"antipodes", (*bench).antipodes, ""},
	{"korf", (*bench).korf, ""},
	{"techniques", (*bench).techniques, "--partition 7-8 --blank min"},
	{"twins", (*bench).twins, ""},
	{"slides", (*bench).slides, "--metric mtm"},
	{"heavy", (*bench).heavy, "--cost heavy"},
	{"build24", (*bench).build24, ""},
	{"start24", (*bench).start24, "--size 5x5"},
	{"five24", (*bench).five24, "--size 5x5"},
	{"hard24", (*bench).hard24, "--size 5x5"},
	{"quick", (*bench).quick, ""},
	{"walls", (*bench).walls, ""},
	{"stages", (*bench).stages, ""},
	{"marathon24", (*bench).marathon24, "--size 5x5"},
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

// run ends at the first failure, as no figure after it could be trusted.
func (b *bench) run(cmd *cobra.Command, names []string) (err error) {
	b.ctx, b.rounds = cmd.Context(), max(1, b.rounds)
	b.work, err = os.MkdirTemp("", "taquin-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.work)
	if _, err := b.runOnce(program{name: "go build", path: "go", args: []string{"build", "-o", b.work, "taquin/cmd/solve", "taquin/cmd/pdbgen"}}); err != nil {
		return err
	}
	if _, err := b.runOnce(b.pdbgen("first")); err != nil {
		return err
	}
	for i, s := range sections {
		isWanted := slices.Contains(names, s.name) || len(names) == 0 && i < usualSections
		if !isWanted {
			continue
		}
		if s.tables != "" {
			if _, err := b.runOnce(b.pdbgen("first", strings.Fields(s.tables)...)); err != nil {
				return err
			}
		}
		if err := s.run(b); err != nil {
			return err
		}
	}
	return nil
}
