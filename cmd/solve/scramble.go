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
)

type scrambleCommand struct {
	command
	count    int
	seed     uint64
	length   int
	moves    bool
	notation puzzle.Notation
	timeout  time.Duration
}

func newScrambleCommand() *cobra.Command {
	f := &scrambleCommand{count: 1, notation: puzzle.NotationBlank, timeout: time.Second}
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
		RunE: f.runs(f.run),
	}
	cli.Flag(cmd, &f.count, "count", cli.Between(1, 1_000_000_000), "make `N` boards")
	cli.Flag(cmd, &f.seed, "seed", parseSeed, "the same `NUMBER` gives the same boards (default random)")
	cli.Flag(cmd, &f.length, "length", cli.Between(0, 1_000_000_000), "make boards whose optimal solutions have `N` moves")
	cmd.Flags().BoolVar(&f.moves, "moves", false, "also give moves that lead from the goal to the board")
	cli.Choice(cmd, &f.notation, "notation", puzzle.Notations(), "write moves by `WHAT` moves; implies --moves")
	cli.Flag(cmd, &f.timeout, "timeout", cli.ParseDuration, "shorten a random board's moves for `TIME`")
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	return cmd
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("it must be a whole number from 0 to 2^64-1")
	}
	return seed, nil
}

func (f *scrambleCommand) run(ctx context.Context, _ []string) error {
	game, given, err := f.common.SoleGame()
	if err != nil {
		return err
	}
	f.moves = f.moves || f.given("notation")
	refused := game.Kind &^ rules.Walls
	if refused != 0 && (f.moves || f.given("length")) {
		return cli.Usage(refused.Refusal("a scramble with --length or --moves"))
	}
	if !f.given("length") {
		f.warnIfGiven("without --length", "partition", "blank")
	}
	if f.given("length") || !f.moves {
		f.warnIfGiven("but on the --moves of a random board", "timeout")
	}
	seeded := f.given("seed")
	if !seeded {
		f.seed = uint64(rand.Uint32())
	}
	source := scramble.NewSource(f.solver, game, f.seed)
	source.Options = f.tables()
	job := f.progress.Start("scrambles")
	defer job.End()

	out := report.NewRows(f.out, f.common.Format, report.Header("length", "scramble")...)
	for i := range f.count {
		made, err := f.next(ctx, source)
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		if i == 0 && !seeded {
			f.warn(fmt.Sprintf("--seed %d gives these boards again", f.seed))
		}
		if err := out.Write(f.row(i+1, puzzle.Question{Board: made.Board, Goal: game.Goal, Rules: given}, made)); err != nil {
			return err
		}
		// A board that took a search is not kept waiting for the next.
		if made.Moves != nil {
			if err := out.Flush(); err != nil {
				return err
			}
		}
		job.Set(uint64(i+1), uint64(f.count))
	}
	return out.Flush()
}

func (f *scrambleCommand) next(ctx context.Context, source *scramble.Source) (scramble.Scramble, error) {
	switch {
	case ctx.Err() != nil:
		return scramble.Scramble{}, ctx.Err()
	case f.given("length"):
		made, err := source.OfLength(ctx, f.length)
		return made, blameLength("--length", err)
	case f.moves:
		return source.Retrace(ctx, source.Random(), f.timeout)
	}
	return scramble.Scramble{Board: source.Random()}, nil
}

// blameLength names the flag of a length that is out of range. Other errors stay as they are.
func blameLength(flag string, err error) error {
	if _, refused := errors.AsType[*scramble.LengthError](err); refused {
		return cli.Usagef("%s: %w", flag, err)
	}
	return err
}

// scrambleRow has the fields that solve reads back, so its length is only ever the optimal one.
type scrambleRow struct {
	report.Asked
	Length   *int    `json:"length,omitempty"`
	Scramble *string `json:"scramble,omitempty"`

	moves int
}

func (f *scrambleCommand) row(id int, q puzzle.Question, made scramble.Scramble) scrambleRow {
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
