package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"taquin/internal/app/cli"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/study/findings"
	"taquin/internal/study/render"
	"taquin/internal/study/run"
	"taquin/puzzle"
	"taquin/search"
)

const studyHelp = `Compare heuristics on the same boards: their values, their faults and the effort
of searching with them, each with a confidence interval.

An item of --heuristic is a name, then options that replace the flags' own:
  pdb:7-8:min:no-mirror    a partition, zero-aware or min, mirror or no-mirror
  pdb:7-8:compress-4       min tables that keep one value for 4 entries
  pdb:7-8:dual:bpmx        dual lookups, and bidirectional pathmax
  manhattan:ida-plain      an algorithm, prune or no-prune
  manhattan:first-50       search only the first 50 boards
  pdb+linear-conflict      the maximum of several
  classic=pdb:min          a label for the report

Each item gets a row for each of --algorithm and each of --weight.
The limits hold for each search. With --out, an interrupted study goes on when
the command is run again.`

const studyExamples = `  solve study --heuristic pdb:6-6-3,pdb:7-8 --count 1000 --out results
  solve study --size 3x3 --all --heuristic manhattan,pdb:1..4/5..8
  solve study --heuristic pdb --algorithm astar --weight 1,1.5,2 --out results
  solve study --results before.json --results after.csv --out results`

type studyCommand struct {
	command
	algorithms []search.Algorithm
	weights    []float64
	heuristics []string
	results    []string
	config     run.Config
}

func newStudyCommand() *cobra.Command {
	f := &studyCommand{algorithms: []search.Algorithm{search.IDA}, config: run.Config{Count: 100, Seed: 1}}
	cmd := &cobra.Command{
		Use: "study", Short: "Compare heuristics on many boards, and write a report",
		Long: studyHelp, Example: studyExamples, Args: cobra.NoArgs, RunE: f.runs(f.run),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.heuristics, "heuristic", nil, "the `LIST` to compare; may be repeated (default pdb)")
	cli.Complete(cmd, "heuristic", search.Heuristics())
	cli.ChoiceList(cmd, &f.algorithms, "algorithm", search.Algorithms(), "the searches' `NAMES`, for a row each")
	flags.Lookup("algorithm").DefValue = string(search.IDA)
	flags.StringVar(&f.config.Out, "out", "", "write report.html, runs.csv, summary.json, table.tex and the plots in `DIR`")
	cli.Flag(cmd, &f.config.Count, "count", cli.Between(1, run.MaxRuns), "take `N` uniform boards")
	cli.Flag(cmd, &f.config.Seed, "seed", parseSeed, "the same `NUMBER` gives the same samples")
	flags.BoolVar(&f.config.All, "all", false, "take every board, of up to 10 cells")
	f.input.AddFlags(cmd)
	flags.StringArrayVar(&f.results, "results", nil, "search nothing, but report on `FILE`, which solve wrote as JSON or CSV; may be repeated")
	flags.BoolVar(&f.config.TimeBuilds, "time-builds", false, "build even large tables once more, to time that")
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	f.search.AddTuningFlags(cmd, search.Limits{})
	cli.WeightList(cmd, &f.weights)
	return cmd
}

func (f *studyCommand) run(ctx context.Context, _ []string) error {
	if f.config.Out != "" {
		if err := render.Check(f.config.Out, cli.Guard(f.cmd)); err != nil {
			return err
		}
	}
	find := f.measure
	if len(f.results) > 0 {
		find = f.readResults
	}
	found, err := find(ctx)
	if err != nil {
		return err
	}
	if err := render.Print(f.out, found, f.common.Format); err != nil {
		return err
	}
	if f.config.Out == "" {
		f.warn("--out DIR writes the whole report, with plots")
	} else {
		f.warn("the report is " + render.PagePath(f.config.Out))
	}
	if len(f.results) == 0 && slices.ContainsFunc(found.Rows, func(h *findings.Row) bool { return h.Limited > 0 }) {
		return cli.ExitLimit
	}
	return nil
}

func (f *studyCommand) readResults(context.Context) (found *findings.Study, err error) {
	f.cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"results", "out", "format", "dir", "threads"}, flag.Name) {
			err = cli.Usagef("--results reports on searches that are over, so --%s has no use", flag.Name)
		}
	})
	if err != nil {
		return nil, err
	}
	found, err = findings.FromResults(f.results)
	if err != nil || f.config.Out == "" {
		return found, cli.Usage(err)
	}
	release, err := render.Claim(f.config.Out)
	if err != nil {
		return nil, err
	}
	defer release()
	return found, render.Save(f.config.Out, found)
}

func (f *studyCommand) measure(ctx context.Context) (found *findings.Study, err error) {
	if err := f.chooseRows(); err != nil {
		return nil, err
	}
	f.warnOfUnusedFlags()
	if err := f.chooseBoards(ctx); err != nil {
		return nil, err
	}
	job := f.progress.Start("")
	defer job.End()
	f.config.Threads, f.config.Tables, f.config.Progress, f.config.Notify = f.common.Threads, f.store, job.Stage, f.warn
	found, err = run.Run(ctx, f.config)
	if err != nil && ctx.Err() != nil && f.config.Out != "" {
		f.warn("the finished searches are kept; run the same command to go on")
	}
	return found, err
}

func (f *studyCommand) chooseRows() error {
	list := string(search.PDB)
	if f.given("heuristic") {
		list = strings.Join(f.heuristics, ",")
	} else if len(f.algorithms) == 1 && !catalog.Find(f.algorithms[0]).Takes.Has(engine.Heuristic) {
		list = fmt.Sprint(f.algorithms[0], "=", search.NoHeuristic)
	}
	heuristics, err := run.ParseHeuristics(list, f.search.Options(&f.common))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(heuristics, func(h run.Heuristic) bool { return h.Options.Algorithm == "" }) {
		f.warnIfGiven("where --heuristic gives its own", "algorithm")
	}
	f.config.Heuristics, err = run.Sweep(heuristics, f.algorithms, f.weights)
	return err
}

func (f *studyCommand) warnOfUnusedFlags() {
	var searches []search.Options
	for _, h := range f.config.Heuristics {
		searches = append(searches, h.Options)
	}
	cli.WarnOfUnusedFlags(f.cmd, f.progress, searches...)
	if !slices.ContainsFunc(searches, func(o search.Options) bool { return cli.Request(o).Heuristic.UsesTables() }) {
		f.warnIfGiven("without tables", "time-builds")
	}
	if f.config.All {
		f.warnIfGiven("with --all", "seed")
	}
	if len(f.input.Names()) == 0 {
		f.warnIfGiven("without --file", "layout", "pairs")
		f.warnIfGiven("without --from-moves", "notation")
	}
}

func (f *studyCommand) chooseBoards(ctx context.Context) (err error) {
	names := f.input.Names()
	listed, counted := len(names) > 0, f.given("count")
	if listed && counted || f.config.All && (listed || counted) {
		return cli.Usagef("choose the boards by only one of --count, --all, and --file or --set")
	}
	if listed || f.config.All {
		f.config.Count = 0
	}
	if !listed {
		game, given, err := f.common.SoleGame()
		if err == nil {
			f.pose(game.Goal, given)
		}
		return err
	}
	i := slices.Index(names, "-")
	if i >= 0 {
		names[i] = "the standard input"
	}
	f.config.Source = strings.Join(names, " and ")
	f.config.Boards, err = f.readSample(ctx, run.MaxRuns)
	if err == nil {
		f.pose(f.config.Boards[0].Goal, f.config.Boards[0].Rules)
	}
	return err
}

func (f *studyCommand) pose(goal puzzle.Board, rules puzzle.Rules) {
	f.config.Goal = goal
	for i := range f.config.Heuristics {
		f.config.Heuristics[i].Options.Rules = rules
	}
}
