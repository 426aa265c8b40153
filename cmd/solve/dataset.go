package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/export"
	"taquin/internal/app/report"
	"taquin/internal/app/scramble"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/internal/wholefile"
	"taquin/puzzle"
)

const datasetHelp = `Make distinct boards with their optimal length and every move that begins an optimal
solution, as many for each length. The size is 4x4 unless --size or --goal gives another.

Each length is sampled in the first of these ways that is cheap for it:
  listed    uniformly, from a list of all its boards
  uniform   uniformly, by keeping the random boards that have it
  walk      by random walks from the goal, which is not uniform

--lengths takes any length on up to 10 cells, and at most 45 on 12 cells,
66 on 4x4, 55 on the other boards of up to 16 cells, and 40 on up to 25 cells.

With --file or --set it labels those boards instead, in their order.`

// A data set is made in memory.
const maxPerLength, maxDataset = 1_000_000, 10_000_000

type datasetCommand struct {
	command
	dataset scramble.Dataset
	file    string
}

func newDatasetCommand() *cobra.Command {
	f := &datasetCommand{dataset: scramble.Dataset{PerLength: 100, Seed: 1}}
	cmd := &cobra.Command{
		Use: "dataset", Short: "Make boards labelled with their length and best moves", Long: datasetHelp,
		Example: `  solve dataset --lengths 1..60 --per-length 100 --seed 7 --out train.npz
  solve dataset --size 3x3 --lengths 10,20..31 --format json
  solve dataset --file mine.npy --out labelled.npz`,
		Args: cobra.NoArgs, RunE: f.runs(f.run),
	}
	cli.List(cmd, &f.dataset.Lengths, "lengths", parseLengths, "the optimal `LENGTHS`, such as 1..60 or 10,20..25 (default 1..30)")
	cli.Flag(cmd, &f.dataset.PerLength, "per-length", cli.Between(1, maxPerLength), "make `N` boards of each length")
	cli.Flag(cmd, &f.dataset.Seed, "seed", parseSeed, "the same `NUMBER` gives the same boards")
	cmd.Flags().StringVar(&f.file, "out", "", "write to `FILE`, whose ending may give the format: .npz for NumPy, .csv, .json or .jsonl")
	f.common.AddFlags(cmd)
	f.input.AddFlags(cmd)
	return cmd
}

// parseLengths returns distinct lengths in ascending order.
func parseLengths(list string) (lengths []int, err error) {
	parse := cli.Between(0, 1000)
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "..")
		if !isRange {
			to = from
		}
		first, firstErr := parse(strings.TrimSpace(from))
		last, lastErr := parse(strings.TrimSpace(to))
		if firstErr != nil || lastErr != nil || first > last {
			return nil, fmt.Errorf("%q is neither a length from 0 to 1000 nor a rising range such as 1..60", item)
		}
		for length := first; length <= last; length++ {
			lengths = append(lengths, length)
		}
	}
	slices.Sort(lengths)
	return slices.Compact(lengths), nil
}

func (f *datasetCommand) run(ctx context.Context, _ []string) (err error) {
	write, err := f.writer()
	if err != nil {
		return err
	}
	toFile := !slices.Contains([]string{"", "-", "/dev/stdout"}, f.file)
	if toFile {
		// A bad name should cost no work.
		if err := cmp.Or(cli.Guard(f.cmd).Named(f.file), wholefile.CanWrite(f.file)); err != nil {
			return err
		}
	}
	d, job := &f.dataset, f.progress.Start("")
	d.Solver, d.Options, d.Threads, d.Progress = f.solver, f.tables(), f.common.Threads, job.Stage
	given := len(f.input.Names()) > 0
	find := f.draw
	if given {
		find = f.label
	}
	groups, err := find(ctx)
	job.End()
	if err != nil {
		return err
	}
	if toFile {
		err = wholefile.Write(f.file, func(w io.Writer) error { return write(w, d.Goal, groups) })
	} else {
		err = write(f.out, d.Goal, groups)
	}
	if err != nil || given {
		return err
	}
	f.describeSampling(groups)
	return nil
}

func (f *datasetCommand) draw(ctx context.Context) (groups []scramble.Group, err error) {
	d := &f.dataset
	d.Goal, err = f.common.SoleGoal(f.cmd)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(f.refuseFlags("without --file", "layout", "pairs", "notation"), grid.Check(d.Goal.Size())); err != nil {
		return nil, cli.Usage(err)
	}
	if d.Lengths == nil {
		d.Lengths, _ = parseLengths("1..30")
	}
	if len(d.Lengths)*d.PerLength > maxDataset && d.Goal.Size().Cells() > scramble.ListedCells {
		return nil, cli.Usagef("a data set holds at most %s boards, which is --lengths times --per-length", text.Count(maxDataset))
	}
	groups, err = d.Make(ctx)
	return groups, blameLength("--lengths", err)
}

func (f *datasetCommand) label(ctx context.Context) ([]scramble.Group, error) {
	if err := f.refuseFlags("for boards that are given", "lengths", "per-length", "seed"); err != nil {
		return nil, err
	}
	boards, err := f.readSample(ctx, maxDataset)
	if err != nil {
		return nil, err
	}
	kind := rules.KindOf(boards[0].Rules)
	if kind != 0 {
		return nil, cli.Usage(kind.Refusal(f.cmd.CommandPath()))
	}
	f.dataset.Goal = boards[0].Goal
	return f.dataset.Label(ctx, boards)
}

func (f *datasetCommand) refuseFlags(circumstance string, flags ...string) error {
	for _, flag := range flags {
		if f.given(flag) {
			return cli.Usagef("--%s has no use %s", flag, circumstance)
		}
	}
	return nil
}

// writer chooses the format, by --format or else by the ending of --out.
func (f *datasetCommand) writer() (func(io.Writer, puzzle.Board, []scramble.Group) error, error) {
	ending := extension(f.file)
	named, isKnown := map[string]text.Format{".npz": "NumPy's format", ".csv": text.CSV, ".json": text.JSON, ".jsonl": text.JSON}[ending]
	switch {
	case ending == ".npy":
		return nil, cli.Usagef("--out: a data set is several arrays, so NumPy's file must end in .npz")
	case isKnown && f.given("format") && named != f.common.Format:
		return nil, cli.Usagef("--out asks for %s, and --format for %s", named, f.common.Format)
	case ending == ".npz":
		return export.Dataset, nil
	case isKnown:
		f.common.Format = named
	}
	return f.writeRows, nil
}

func (f *datasetCommand) writeRows(w io.Writer, goal puzzle.Board, groups []scramble.Group) error {
	out, id := report.NewRows(w, f.common.Format, report.Header("length", "best_moves", "sampling")...), 0
	for _, g := range groups {
		for _, b := range g.Boards {
			id++
			asked := report.Ask(cmp.Or(b.ID, strconv.Itoa(id)), puzzle.Question{Board: b.Board, Goal: goal})
			row := datasetRow{asked, g.Length, strings.Split(puzzle.Path(b.BestMoves()).String(), ""), g.Sampling}
			if err := out.Write(row); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

type datasetRow struct {
	report.Asked
	Length    int               `json:"length"`
	BestMoves []string          `json:"best_moves"`
	Sampling  scramble.Sampling `json:"sampling"`
}

func (r datasetRow) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%v  # %s, best: %s", r.Line(), text.Plural(r.Length, "move"), strings.Join(r.BestMoves, " ")), ", best: ")
}

// describeSampling says how each length was sampled, and which have too few boards.
func (f *datasetCommand) describeSampling(groups []scramble.Group) {
	var short []string
	var empty []int
	lengths, boards, asked := map[scramble.Sampling][]int{}, 0, f.dataset.PerLength
	for _, g := range groups {
		if len(g.Boards) == 0 {
			empty = append(empty, g.Length)
			continue
		}
		lengths[g.Sampling], boards = append(lengths[g.Sampling], g.Length), boards+len(g.Boards)
		count := text.Count(uint64(len(g.Boards)))
		if len(g.Boards) < asked && g.Sampling == scramble.Listed {
			short = append(short, fmt.Sprintf("length %d has only %s", g.Length, count))
		} else if len(g.Boards) < asked {
			short = append(short, fmt.Sprintf("walks found only %s of length %d", count, g.Length))
		}
	}
	say := func(lengths []int, what string) {
		if len(lengths) == 1 {
			f.warn(fmt.Sprintf("length %d: %s", lengths[0], what))
		} else if len(lengths) > 1 {
			f.warn(fmt.Sprintf("lengths %s: %s", text.Ranges(lengths), what))
		}
	}
	say(lengths[scramble.Listed], "sampled uniformly, from a list of all such boards")
	say(lengths[scramble.Uniform], "sampled uniformly, by solving random boards")
	say(lengths[scramble.Walked], "sampled by random walks from the goal, which is not uniform")
	say(empty, "there is no such board")
	if len(short) > 0 {
		f.warn(fmt.Sprintf("fewer than %s boards: %s", text.Count(uint64(asked)), strings.Join(short, "; ")))
	}
	f.warn("boards in all: " + text.Count(uint64(boards)))
}
