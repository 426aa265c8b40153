package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/export"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/app/scramble"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/internal/wholefile"
	"taquin/puzzle"
	"taquin/search"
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

type datasetFlags struct {
	common  cli.Common
	input   input.Flags
	dataset scramble.Dataset
	lengths lengthList
	out     string
}

func newDatasetCommand() *cobra.Command {
	f := &datasetFlags{dataset: scramble.Dataset{PerLength: 100, Seed: 1}}
	cmd := &cobra.Command{
		Use: "dataset", Short: "Make boards labelled with their length and best moves", Long: datasetHelp,
		Example: `  solve dataset --lengths 1..60 --per-length 100 --seed 7 --out train.npz
  solve dataset --size 3x3 --lengths 10,20..31 --format json
  solve dataset --file mine.npy --out labelled.npz`,
		Args: cobra.NoArgs, RunE: f.run,
	}
	f.lengths, _ = parseLengths("1..30")
	cli.List(cmd, &f.lengths, "lengths", parseLengths, "the optimal `LENGTHS`, such as 1..60 or 10,20..25")
	cli.Flag(cmd, &f.dataset.PerLength, "per-length", cli.Between(1, maxPerLength), "make `N` boards of each length")
	cli.Flag(cmd, &f.dataset.Seed, "seed", parseScrambleSeed, "the same `NUMBER` gives the same boards")
	cmd.Flags().StringVar(&f.out, "out", "", "write to `FILE`, whose ending may give the format: .npz for NumPy, .csv, .json or .jsonl")
	f.common.AddFlags(cmd)
	f.input.AddFlags(cmd)
	return cmd
}

func (f *datasetFlags) run(cmd *cobra.Command, _ []string) (err error) {
	write, err := f.writer(cmd)
	if err != nil {
		return err
	}
	toFile := f.out != "" && f.out != "-"
	if toFile {
		// A bad name should cost no work.
		if err := cmp.Or(cli.Guard(cmd).Named(f.out), wholefile.CanWrite(f.out)); err != nil {
			return err
		}
	}
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	d, stages := &f.dataset, progress.Stages()
	d.Lengths, d.Threads, d.Progress = f.lengths, f.common.Threads, stages.Set
	d.Solver, d.Options = f.common.Solver(f.common.Store(progress), progress), search.Options{Partition: f.common.Partition, Kind: f.common.Kind}
	given := len(f.input.Names()) > 0
	find := f.draw
	if given {
		find = f.label
	}
	groups, err := find(cmd, progress)
	stages.End()
	if err != nil {
		return err
	}
	if toFile {
		err = wholefile.Write(f.out, func(w io.Writer) error { return write(w, d.Goal, groups) })
	} else {
		err = write(cmd.OutOrStdout(), d.Goal, groups)
	}
	if err != nil || given {
		return err
	}
	for _, line := range describeSampling(groups, d.PerLength) {
		progress.Notify("solve: " + line)
	}
	return nil
}

func (f *datasetFlags) draw(cmd *cobra.Command, _ *cli.Progress) (groups []scramble.Group, err error) {
	d := &f.dataset
	d.Goal, err = f.common.SoleGoal(cmd)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(refuseFlags(cmd, "without --file", "layout", "pairs", "notation"), grid.Check(d.Goal.Size())); err != nil {
		return nil, cli.Usage(err)
	}
	if len(f.lengths)*d.PerLength > maxDataset && d.Goal.Size().Cells() > scramble.ListedCells {
		return nil, cli.Usagef("a data set holds at most %s boards, which is --lengths times --per-length", text.Count(maxDataset))
	}
	groups, err = d.Make(cmd.Context())
	if _, refused := errors.AsType[*scramble.LengthError](err); refused {
		return nil, cli.Usagef("--lengths: %w", err)
	}
	return groups, err
}

func (f *datasetFlags) label(cmd *cobra.Command, progress *cli.Progress) ([]scramble.Group, error) {
	if err := refuseFlags(cmd, "for boards that are given", "lengths", "per-length", "seed"); err != nil {
		return nil, err
	}
	boards, err := readSample(cmd, &f.input, &f.common, progress, maxDataset)
	if err != nil {
		return nil, err
	}
	if kind := rules.KindOf(boards[0].Rules); kind != 0 {
		return nil, cli.Usage(kind.Refusal(cmd.CommandPath()))
	}
	f.dataset.Goal = boards[0].Goal
	return f.dataset.Label(cmd.Context(), boards)
}

func refuseFlags(cmd *cobra.Command, circumstance string, flags ...string) error {
	if i := slices.IndexFunc(flags, cmd.Flags().Changed); i >= 0 {
		return cli.Usagef("--%s has no use %s", flags[i], circumstance)
	}
	return nil
}

// writer chooses the format, by --format or else by the ending of --out.
func (f *datasetFlags) writer(cmd *cobra.Command) (func(io.Writer, puzzle.Board, []scramble.Group) error, error) {
	ending := strings.ToLower(filepath.Ext(f.out))
	named, isKnown := map[string]text.Format{".npz": "NumPy's format", ".csv": text.CSV, ".json": text.JSON, ".jsonl": text.JSON}[ending]
	switch {
	case ending == ".npy":
		return nil, cli.Usagef("--out: a data set is several arrays, so NumPy's file must end in .npz")
	case isKnown && cmd.Flags().Changed("format") && named != f.common.Format:
		return nil, cli.Usagef("--out asks for %s, and --format for %s", named, f.common.Format)
	case ending == ".npz":
		return export.Dataset, nil
	case isKnown:
		f.common.Format = named
	}
	return f.writeRows, nil
}

func (f *datasetFlags) writeRows(w io.Writer, goal puzzle.Board, groups []scramble.Group) error {
	out, id := report.NewRows(w, f.common.Format, report.Header("length", "best_moves", "sampling")...), 0
	for _, g := range groups {
		for _, b := range g.Boards {
			id++
			row := datasetRow{report.Ask(cmp.Or(b.ID, strconv.Itoa(id)), puzzle.Question{Board: b.Board, Goal: goal}), g.Length, []string{}, g.Sampling}
			for _, m := range b.BestMoves() {
				row.BestMoves = append(row.BestMoves, m.String())
			}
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

func (r datasetRow) Cells() []string {
	return r.Row(strconv.Itoa(r.Length), strings.Join(r.BestMoves, " "), string(r.Sampling))
}

// describeSampling says how each length was sampled, and which have too few boards.
func describeSampling(groups []scramble.Group, asked int) (lines []string) {
	var short []string
	var empty lengthList
	lengths, boards := map[scramble.Sampling]lengthList{}, 0
	for _, g := range groups {
		if len(g.Boards) == 0 {
			empty = append(empty, g.Length)
			continue
		}
		lengths[g.Sampling], boards = append(lengths[g.Sampling], g.Length), boards+len(g.Boards)
		if count := text.Count(uint64(len(g.Boards))); len(g.Boards) < asked && g.Sampling == scramble.Listed {
			short = append(short, fmt.Sprintf("length %d has only %s", g.Length, count))
		} else if len(g.Boards) < asked {
			short = append(short, fmt.Sprintf("walks found only %s of length %d", count, g.Length))
		}
	}
	add := func(lengths lengthList, what string) {
		if len(lengths) == 1 {
			lines = append(lines, fmt.Sprintf("length %v: %s", lengths, what))
		} else if len(lengths) > 1 {
			lines = append(lines, fmt.Sprintf("lengths %v: %s", lengths, what))
		}
	}
	add(lengths[scramble.Listed], "sampled uniformly, from a list of all such boards")
	add(lengths[scramble.Uniform], "sampled uniformly, by solving random boards")
	add(lengths[scramble.Walked], "sampled by random walks from the goal, which is not uniform")
	add(empty, "there is no such board")
	if len(short) > 0 {
		lines = append(lines, fmt.Sprintf("fewer than %s boards: %s", text.Count(uint64(asked)), strings.Join(short, "; ")))
	}
	return append(lines, "boards in all: "+text.Count(uint64(boards)))
}
