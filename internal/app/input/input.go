// Package input gives a command the boards that its arguments and flags name, each with its goal.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/app/cli"
	"taquin/internal/boardtext"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// Flags say where boards come from, and how to read them.
type Flags struct {
	files  []string
	sets   []string
	layout data.Layout
	pairs  bool
}

// AddFlags gives cmd --file, --set and --layout, and the flags of [Flags.AddGoalFlags].
func (f *Flags) AddFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.files, "file", "f", nil, "read boards from `FILE`, or - for the standard input; may be repeated")
	cli.ChoiceList(cmd, &f.sets, "set", data.SetNames(), "read the built-in sets with these `NAMES`")
	cli.Flag(cmd, &f.layout, "layout", data.ParseLayout, "the `FIELDS` of a line: tiles, id,tiles, tiles,length or id,tiles,length (default auto)")
	cli.Complete(cmd, "layout", boardtext.LayoutNames())
	f.AddGoalFlags(cmd)
}

// AddGoalFlags gives cmd --pairs and --goal-file.
func (f *Flags) AddGoalFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.pairs, "pairs", false, "the boards come in twos: a start, then its goal")
	AddGoalFile(cmd)
}

// Names returns the files and sets that were given.
func (f *Flags) Names() []string { return slices.Concat(f.files, f.sets) }

// IsTyped reports whether all boards are in the arguments, and those are no more than one board's tiles.
func (f *Flags) IsTyped(args []string) bool {
	return len(args) > 0 && len(args) <= grid.MaxCells && args[0] != "-" && len(f.Names()) == 0
}

// Problem is a board of the input, with the goal that it is to reach.
type Problem struct {
	data.Record
	Rules    puzzle.Rules
	source   string // a file's name, or which of several arguments
	Position int    // among all the boards, from 1
	// Lone says that it is the first board, and that no other is known to follow.
	Lone bool
}

// Place says where the board stands, as the start of a message.
func (p Problem) Place() string { return fmt.Sprintf("%sline %d: ", p.Prefix(), p.Line) }

// Prefix names the board's source, as the start of a message.
func (p Problem) Prefix() string {
	if p.source == "" {
		return ""
	}
	return p.source + ": "
}

// source is one text of boards.
type source struct {
	name    string
	records iter.Seq2[data.Record, error]
	// argument makes positions count on from the sources before. A file counts its own.
	argument bool
	// stored says that reading on never waits for an answer, as it may on a pipe.
	stored bool
}

// Open returns the boards of the arguments, the files and the sets, or else of the standard input.
func (f *Flags) Open(cmd *cobra.Command, args []string, common *cli.Common, progress *cli.Progress) (iter.Seq2[Problem, error], error) {
	options := common.Reading(common.Size)
	options.Layout = f.layout
	goal, err := common.SoleGoal()
	switch size := goal.Size(); {
	case err == nil && size.Width != size.Height:
		options.Size = size // a goal's rows show the shape as well as --size does
	case err != nil && (common.Size != puzzle.Size{} || !strings.ContainsFunc(common.Goal, unicode.IsDigit)):
		return nil, err // no board's size could make sense of this goal
	}
	if options.Pairs = f.pairs; f.pairs && len(f.sets) > 0 {
		return nil, cli.Usagef("--pairs does not go with --set, whose boards have their goals")
	}
	texts := reader{options, cmd.Root().Name(), progress, common.Goal != ""}
	files := f.files
	if slices.Equal(args, []string{"-"}) || len(args)+len(files)+len(f.sets) == 0 {
		args, files = nil, append(slices.Clone(files), "-")
	}
	sources := argumentSources(cmd, args, texts)
	for _, name := range files {
		if name == "-" {
			sources = append(sources, source{records: readStandardInput(cmd, texts), stored: isFile(cmd.InOrStdin())})
			continue
		}
		// A mistyped name is better found now than after hours on the files before it.
		if info, err := os.Stat(name); err != nil {
			return nil, cli.Usagef("--file: %w", err)
		} else if info.IsDir() {
			return nil, cli.Usagef("--file: %s is a folder", name)
		}
		sources = append(sources, source{name: name, records: readFile(name, texts), stored: isRegular(os.Stat(name))})
	}
	for _, name := range f.sets {
		sources = append(sources, source{name: name, records: readSet(name), stored: true})
	}
	return problems(sources, &goals{program: cmd.Root().Name(), common: common, progress: progress}), nil
}

// Leading returns the board that the arguments start with, and the other arguments. With --pairs its goal may be the second.
func (f *Flags) Leading(cmd *cobra.Command, args []string, common *cli.Common, progress *cli.Progress) (Problem, []string, error) {
	n := 1
	if f.pairs && len(args) > 2 && largestBoard(args[0], data.Options{Size: common.Size, Pairs: true, Alike: true, OpenCells: true}) == 0 {
		n = 2
	}
	boards, err := f.Open(cmd, []string{strings.Join(args[:n], "\n\n") + " "}, common, progress) // so - is not the standard input
	if err != nil {
		return Problem{}, nil, err
	}
	var first Problem
	for p := range boards {
		if p.Err == nil && p.Position > 1 {
			p.Err = errors.New("the text holds more than one board")
		}
		if first = p; p.Err != nil {
			return p, nil, cli.Usagef("the first argument must be a whole board, in quotes if it has spaces: %w", p.Err)
		}
	}
	return first, args[n:], nil
}

func readStandardInput(cmd *cobra.Command, texts reader) iter.Seq2[data.Record, error] {
	in := cmd.InOrStdin()
	if cli.IsTerminal(in) {
		end := "Ctrl-D"
		if runtime.GOOS == "windows" {
			end = "Ctrl-Z and Enter"
		}
		texts.progress.Notify("Type a board such as 1 2 3/4 0 6/7 5 8, with 0 as the blank. End with " + end + ", or see " + cmd.CommandPath() + " --help.")
	}
	return texts.read("", in)
}

func isFile(in io.Reader) bool {
	file, is := in.(*os.File)
	return is && isRegular(file.Stat())
}

func isRegular(info fs.FileInfo, err error) bool { return err == nil && info.Mode().IsRegular() }

func readFile(name string, texts reader) iter.Seq2[data.Record, error] {
	return func(yield func(data.Record, error) bool) {
		file, err := os.Open(name)
		if err != nil {
			yield(data.Record{}, err)
			return
		}
		defer file.Close()
		texts.read(name, file)(yield)
	}
}

func readSet(name string) iter.Seq2[data.Record, error] {
	return func(yield func(data.Record, error) bool) {
		records, err := data.Set(name)
		if err != nil {
			yield(data.Record{}, err)
		}
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

// longBatch is the number of boards from which memory matters more than a quick start.
const longBatch = 100

// problems joins the sources. One that fails becomes a bad board, so that the others are still read.
func problems(sources []source, goals *goals) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		position := 0
		for _, source := range sources {
			inSource := 0
			var held *Problem // the first board, until it is known whether another follows
			for record, err := range source.records {
				if position++; position == longBatch {
					cli.CollectAsUsual()
				}
				inSource++
				if err != nil {
					record = data.Record{ID: strconv.Itoa(inSource), Length: -1, Err: err}
				}
				if source.argument && record.ID == strconv.Itoa(inSource) {
					record.ID = strconv.Itoa(position)
				}
				p := Problem{Record: record, source: source.name, Position: position, Lone: position == 1 && len(sources) == 1}
				if p.Err == nil {
					goals.assign(&p)
					p.settleRules(goals.common.Rules)
				}
				p.Err = Worded(p.Err)
				if p.Lone && source.stored {
					held = new(p)
					continue
				}
				if first := held; first != nil {
					if held, first.Lone = nil, false; !yield(*first, nil) {
						return
					}
				}
				if !yield(p, nil) {
					return
				}
			}
			if held != nil && !yield(*held, nil) {
				return
			}
		}
	}
}

// goals decides each board's goal: that of --goal, else the input's own, else the default.
type goals struct {
	program  string
	common   *cli.Common
	progress *cli.Progress
	last     puzzle.Board // the flag's goal at the size last seen
	labels   []int
	warned   bool
}

func (g *goals) assign(p *Problem) {
	own := p.Goal.Size() != puzzle.Size{}
	if own && g.common.Goal == "" {
		if p.GoalLabels == nil && p.Labels != nil {
			p.GoalLabels = p.Goal.Tiles() // they must match the board's
		}
		return
	}
	if g.last.Size() != p.Board.Size() {
		if g.last, g.labels, p.Err = g.common.GoalLabelsFor(p.Board.Size()); p.Err != nil {
			return
		}
	}
	if own && !p.Goal.Equal(g.last) {
		if !g.warned {
			g.warned = true
			g.progress.Notify(fmt.Sprintf("%s: %s--goal replaces the input's own goal, %v", g.program, p.Place(), p.Goal))
		}
		p.Length = -1 // it was the distance to another goal
	}
	p.Goal, p.GoalLabels = g.last, g.labels
}
