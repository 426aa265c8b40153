package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/scramble"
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
66 on 4x4, 55 on the other boards of up to 16 cells, and 40 on larger ones.`,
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
	goal, err := f.common.SoleGoal()
	if err != nil {
		return err
	}
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	f.moves = f.moves || cmd.Flags().Changed("notation")
	seeded := cmd.Flags().Changed("seed")
	if !seeded {
		f.seed = uint64(rand.Uint32())
	}
	source := scramble.NewSource(f.common.Solver(f.common.Store(progress), progress), goal, f.seed)
	source.Options = search.Options{Partition: f.common.Partition, Kind: f.common.Kind}
	job := progress.Start("scrambles", uint64(f.count))
	defer job.End()

	out := bufio.NewWriter(progress.Results(cmd.OutOrStdout()))
	for i := range f.count {
		made, err := f.next(cmd.Context(), source)
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		if i == 0 && !seeded {
			progress.Notify(fmt.Sprintf("solve: --seed %d gives these boards again", f.seed))
		}
		if err := f.write(out, i+1, goal, made); err != nil {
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

// scrambleObject has the fields that solve reads back, so its length is only ever the optimal one.
type scrambleObject struct {
	ID       string  `json:"id"`
	Size     string  `json:"size"`
	Board    []int   `json:"board"`
	Goal     []int   `json:"goal"`
	Length   *int    `json:"length,omitempty"`
	Scramble *string `json:"scramble,omitempty"`
}

func (f *scrambleFlags) write(out *bufio.Writer, id int, goal puzzle.Board, made scramble.Scramble) error {
	o := scrambleObject{ID: strconv.Itoa(id), Size: goal.Size().String()}
	var length, moves string
	if made.Optimal {
		o.Length, length = new(len(made.Moves)), strconv.Itoa(len(made.Moves))
	}
	if f.moves {
		o.Scramble, moves = &moves, f.notation.Format(goal, made.Moves)
	}
	switch f.common.Format {
	case text.JSON:
		o.Board, o.Goal = made.Board.Tiles(), goal.Tiles()
		return json.NewEncoder(out).Encode(o)
	case text.CSV:
		rows := [][]string{
			{"id", "size", "board", "goal", "length", "scramble"},
			{o.ID, o.Size, made.Board.String(), goal.String(), length, moves},
		}
		if id > 1 {
			rows = rows[1:]
		}
		return csv.NewWriter(out).WriteAll(rows)
	}
	line := made.Board.String()
	if f.moves {
		line += fmt.Sprintf("  # %s from the goal: %s", text.Plural(len(made.Moves), "move"), moves)
	}
	_, err := fmt.Fprintln(out, line)
	return err
}
