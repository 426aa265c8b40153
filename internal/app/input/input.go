// Package input gives a command the boards that its arguments and flags name, each with its goal.
package input

import (
	"cmp"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/app/cli"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// Flags say where boards come from, and how to read them.
type Flags struct {
	files     []string
	sets      []string
	layout    data.Layout
	pairs     bool
	scrambles []string

	// Notation is "" unless given. ShowsMoves says that the command has a use of its own for it.
	Notation   puzzle.Notation
	ShowsMoves bool
}

// AddFlags gives cmd --file, --set and --layout, and the flags of [Flags.AddGoalFlags].
func (f *Flags) AddFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.files, "file", "f", nil, "read boards from `FILE`, or - for the standard input; may be repeated")
	cli.ChoiceList(cmd, &f.sets, "set", data.SetNames(), "read the built-in sets with these `NAMES`")
	cli.Flag(cmd, &f.layout, "layout", data.ParseLayout, "the `FIELDS` of a line: tiles, id,tiles, tiles,length or id,tiles,length (default auto)")
	cli.Complete(cmd, "layout", []string{"auto", "tiles", "id,tiles", "tiles,length", "id,tiles,length"})
	f.AddGoalFlags(cmd)
}

// AddGoalFlags gives cmd --from-moves, --notation, --pairs and --goal-file.
func (f *Flags) AddGoalFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.scrambles, "from-moves", nil, "take the board that these `MOVES` make of the goal; may be repeated")
	cli.Choice(cmd, &f.Notation, "notation", puzzle.Notations(), "name moves by `WHAT` moves")
	cmd.Flags().BoolVar(&f.pairs, "pairs", false, "the boards come in twos: a start, then its goal")
	AddGoalFile(cmd)
}

// Names returns the files, sets and scrambles that were given.
func (f *Flags) Names() []string { return slices.Concat(f.files, f.sets, f.scrambles) }

// IsTyped reports whether all boards are in the arguments, and those are no more than one board's tiles.
func (f *Flags) IsTyped(args []string) bool {
	return len(args)+len(f.scrambles) > 0 && len(args) <= grid.MaxCells && !slices.Contains(args, "-") && len(f.files)+len(f.sets) == 0
}

// Open returns the boards of the arguments, the files and the sets, or else of the standard input.
func (f *Flags) Open(cmd *cobra.Command, args []string, common *cli.Common, progress *cli.Progress) (iter.Seq2[Problem, error], error) {
	options := common.Reading()
	options.Layout, options.Pairs = f.layout, f.pairs
	// A goal's cells may need a board to show their size and their tiles, and a name does not.
	if _, _, err := (&cli.Common{Goal: common.Goal}).SoleGame(); err != nil && !strings.ContainsAny(common.Goal, "0123456789*") {
		return nil, err
	}
	if f.pairs && len(f.sets)+len(f.scrambles) > 0 {
		return nil, cli.Usagef("--pairs does not go with --set or --from-moves, whose boards have their goals")
	}
	if f.Notation != "" && !f.ShowsMoves && len(f.scrambles) == 0 {
		cli.WarnUnused(cmd, progress, "notation", "without --from-moves")
	}
	if f.layout != data.AutoLayout && len(args)+len(f.files) == 0 && len(f.Names()) > 0 {
		cli.WarnUnused(cmd, progress, "layout", "with --set or --from-moves alone")
	}
	texts := reader{options, cmd.Root().Name(), progress}
	files := f.files
	if slices.Equal(args, []string{"-"}) || len(args)+len(f.Names()) == 0 {
		args, files = nil, append(slices.Clone(files), "-")
	}
	sources := argumentSources(cmd, args, texts)
	for _, moves := range f.scrambles {
		record, err := scrambled(moves, cmp.Or(f.Notation, puzzle.NotationBlank), common)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source{records: only(record, nil), argument: true, stored: true})
	}
	for _, name := range files {
		if name == "-" {
			sources = append(sources, standardInput(cmd, texts))
			continue
		}
		// A mistyped name is better found now than after hours on the files before it.
		info, err := os.Stat(name)
		if err != nil {
			return nil, cli.Usagef("--file: %w", err)
		} else if info.IsDir() {
			return nil, cli.Usagef("--file: %s is a folder", name)
		}
		sources = append(sources, source{name: name, records: readFile(texts, name, os.Open), stored: info.Mode().IsRegular()})
	}
	texts.Layout = data.IDTilesLength
	for _, name := range f.sets {
		sources = append(sources, source{name: name, records: readFile(texts, name, data.OpenSet), stored: true})
	}
	return problems(sources), nil
}

// Leading parts the arguments into one that holds a board, and the others. With --pairs its goal may
// be the second, and with --from-moves there is none.
func (f *Flags) Leading(args []string, size puzzle.Size) (board, rest []string) {
	if len(f.scrambles) > 0 {
		return nil, args
	}
	n := 1
	if f.pairs && len(args) > 2 && largestBoard(args[0], data.Options{Size: size, Pairs: true, Alike: true}) == 0 {
		n = 2
	}
	return []string{strings.Join(args[:n], "\n\n") + " "}, args[n:] // so - is not the standard input
}
