package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/report"
	"taquin/internal/app/scramble"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

type scrambleFlags struct {
	common   cli.Common
	count    int
	seed     uint64
	length   *int
	moves    bool
	notation puzzle.Notation
	timeout  time.Duration
}

func newScrambleCommand() *cobra.Command {
	f := &scrambleFlags{count: 1, notation: puzzle.NotationBlank, timeout: time.Second}
	cmd := &cobra.Command{
		Use:   "scramble",
		Short: "Make random solvable boards",
		Long: `Make solvable boards, one a line: uniformly random ones, or with --length ones
of an exact optimal length. The size is 4x4 unless --size or --goal gives another.

--length takes any length that exists on up to 10 cells, and at most 45 on 12 cells,
66 on 4x4, 55 on the other boards of up to 16 cells, and 40 on larger ones. With --lock
it takes at most 40, unless the walls leave few boards.`,
		Example: `  solve scramble --count 100 --seed 1 | solve
  solve scramble --size 3x3 --length 31 --moves`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	cli.Flag(cmd, &f.count, "count", cli.Between(1, 1_000_000_000), "make `N` boards")
	cli.Flag(cmd, &f.seed, "seed", parseScrambleSeed, "the same `NUMBER` gives the same boards (default random)")
	cli.Flag(cmd, &f.length, "length", func(text string) (*int, error) {
		length, err := cli.Between(0, 1_000_000_000)(text)
		return &length, err
	}, "make boards whose optimal solutions have `N` moves")
	cmd.Flags().BoolVar(&f.moves, "moves", false, "also give moves that lead from the goal to the board")
	cli.Choice(cmd, &f.notation, "notation", puzzle.Notations(), "write moves by `WHAT` moves; implies --moves")
	cli.Flag(cmd, &f.timeout, "timeout", cli.ParseDuration, "shorten a random board's moves for `TIME`")
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	return cmd
}

func parseScrambleSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("it must be a whole number from 0 to 2^64-1")
	}
	return seed, nil
}

func (f *scrambleFlags) run(cmd *cobra.Command, _ []string) error {
	goal, given, err := f.common.SoleGame()
	if err != nil {
		return err
	}
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	f.moves = f.moves || cmd.Flags().Changed("notation")
	game, _ := rules.New(given, goal) // SoleGame has checked them
	if refused := game.Kind &^ rules.Walls; refused != 0 && (f.moves || f.length != nil) {
		return cli.Usage(refused.Refusal("a scramble with --length or --moves"))
	}
	seeded := cmd.Flags().Changed("seed")
	if !seeded {
		f.seed = uint64(rand.Uint32())
	}
	source := scramble.NewSource(f.common.Solver(f.common.Store(progress), progress), game, f.seed)
	source.Options = search.Options{Partition: f.common.Partition, Kind: f.common.Kind}
	job := progress.Start("scrambles", uint64(f.count))
	defer job.End()

	out := report.NewRows(progress.Results(cmd.OutOrStdout()), f.common.Format, report.Header("length", "scramble")...)
	for i := range f.count {
		made, err := f.next(cmd.Context(), source)
		if errors.Is(err, search.ErrInvalid) {
			err = cli.Usage(err)
		}
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		if i == 0 && !seeded {
			progress.Notify(fmt.Sprintf("solve: --seed %d gives these boards again", f.seed))
		}
		if err := out.Write(f.row(i+1, puzzle.Question{Board: made.Board, Goal: goal, Rules: given}, made)); err != nil {
			return err
		}
		// A board that took a search is not kept waiting for the next.
		if made.Moves != nil {
			if err := out.Flush(); err != nil {
				return err
			}
		}
		job.Add(1)
	}
	return out.Flush()
}

func (f *scrambleFlags) next(ctx context.Context, source *scramble.Source) (scramble.Scramble, error) {
	switch {
	case ctx.Err() != nil:
		return scramble.Scramble{}, ctx.Err()
	case f.length != nil:
		made, err := source.OfLength(ctx, *f.length)
		if _, refused := errors.AsType[*scramble.LengthError](err); refused {
			err = cli.Usagef("--length: %w", err)
		}
		return made, err
	case f.moves:
		return source.Retrace(ctx, source.Random(), f.timeout)
	}
	return scramble.Scramble{Board: source.Random()}, nil
}

// scrambleRow has the fields that solve reads back, so its length is only ever the optimal one.
type scrambleRow struct {
	report.Asked
	Length   *int    `json:"length,omitempty"`
	Scramble *string `json:"scramble,omitempty"`

	moves int
}

func (f *scrambleFlags) row(id int, q puzzle.Question, made scramble.Scramble) scrambleRow {
	row := scrambleRow{Asked: report.Ask(strconv.Itoa(id), q), moves: len(made.Moves)}
	if made.Optimal {
		row.Length = &row.moves
	}
	if f.moves {
		row.Scramble = new(f.notation.Format(q.Goal, made.Moves))
	}
	return row
}

func (r scrambleRow) String() string {
	if r.Scramble == nil {
		return r.Line()
	}
	return fmt.Sprintf("%s  # %s from the goal: %s", r.Line(), text.Plural(r.moves, "move"), *r.Scramble)
}

func (r scrambleRow) Cells() []string {
	return r.Row(report.Optional(r.Length), report.Optional(r.Scramble))
}
