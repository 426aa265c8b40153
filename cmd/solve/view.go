package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/picture"
	"taquin/internal/app/report"
	"taquin/internal/app/trace"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/internal/wholefile"
	"taquin/search"
)

const maxTraceLimit = 10_000

// viewFlags ask to see a search or its path.
type viewFlags struct {
	show, trace bool
	limit       int
	pathFile    string
	treeFiles   []string
	colour      bool
}

func (f *viewFlags) addFlags(cmd *cobra.Command) {
	f.limit = 100
	flags := cmd.Flags()
	flags.BoolVar(&f.show, "show", false, "print every board on the path, with g, h and f")
	flags.BoolVar(&f.trace, "trace", false, "print each expansion, with OPEN and CLOSED")
	cli.Flag(cmd, &f.limit, "trace-limit", cli.Between(1, maxTraceLimit), "cut the trace and the tree after `N` expansions")
	flags.StringVar(&f.pathFile, "save-path", "", "draw the path in `FILE`.svg")
	flags.StringArrayVar(&f.treeFiles, "save-tree", nil, "draw the search tree in `FILE`.svg or .dot; may be repeated")
}

// check refuses what cannot work before any time is spent on searching.
func (f *viewFlags) check(cmd *cobra.Command, format text.Format, options search.Options, guard *wholefile.Guard) error {
	f.colour = cli.IsTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if (f.show || f.trace) && format != text.Plain {
		return cli.Usagef("--show and --trace print text, so they do not go with --format %s", format)
	}
	if f.records() && !catalog.Find(options.Algorithm).Takes.Has(engine.Trace) {
		return cli.Usagef("--trace and --save-tree need one search tree, and %s has none; choose another --algorithm", options.Algorithm)
	}
	var err error
	if f.pathFile != "" {
		err = checkPictureFile(guard, "--save-path", f.pathFile, ".svg")
	}
	for _, name := range f.treeFiles {
		err = errors.Join(err, checkPictureFile(guard, "--save-tree", name, ".svg", ".dot", ".gv"))
	}
	return err
}

func checkPictureFile(guard *wholefile.Guard, flag, name string, extensions ...string) error {
	if !slices.Contains(extensions, extension(name)) {
		return cli.Usagef("%s: the name %q must end in %s", flag, name, strings.Join(extensions, " or "))
	}
	if err := cmp.Or(guard.Named(name), wholefile.CanWrite(name)); err != nil {
		return cli.Usagef("%s: %w", flag, err)
	}
	return nil
}

// checkNumberedFiles refuses a board whose pictures would replace files that are not a batch's.
func (f *viewFlags) checkNumberedFiles(guard *wholefile.Guard, position int) error {
	for _, name := range append([]string{f.pathFile}, f.treeFiles...) {
		if name == "" || position == 1 {
			continue
		}
		if err := guard.Chosen(numbered(name, position), wholefile.Marked(batchMark(name, position))); err != nil {
			return err
		}
	}
	return nil
}

// batchMark returns the comment that begins a picture with a numbered name.
func batchMark(name string, position int) string {
	if position == 1 {
		return ""
	}
	if extension(name) == ".svg" {
		return fmt.Sprintf("<!-- Board %d of a batch of solve -->\n", position)
	}
	return fmt.Sprintf("// Board %d of a batch of solve\n", position)
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

func (f *viewFlags) records() bool { return f.trace || len(f.treeFiles) > 0 }

// checkRules refuses the views that would show a board's rules wrongly.
func (f *viewFlags) checkRules(game *rules.Game) error {
	draws := f.pathFile != "" || len(f.treeFiles) > 0
	switch {
	case !draws && !f.trace:
		return nil
	case game.Scale > 1:
		return errors.New("--trace, --save-path and --save-tree do not take tile costs that are fractions; --show does")
	case game.Has(rules.AlikeTiles):
		return errors.New("--trace, --save-path and --save-tree do not take alike tiles; --show does")
	case game.Has(rules.OpenCells) && draws:
		return errors.New("--save-path and --save-tree do not take open cells; --show and --trace do")
	}
	return nil
}

// describe adds the text and the pictures to an answer.
func (f *viewFlags) describe(ctx context.Context, solver *search.Solver, game *rules.Game, options search.Options, a *answer) error {
	r := a.record
	if r.Status == search.StatusUnsolvable {
		return nil
	}
	if f.trace {
		a.record.Details = report.Trace(a.recorder, r.Iterations)
	}
	if !f.show && f.pathFile == "" && len(f.treeFiles) == 0 {
		return nil
	}
	path, err := trace.Path(ctx, solver, r.Board, r.Goal, options, r.Result)
	if errors.Is(err, trace.ErrTooLong) {
		a.refuse(err)
		return nil
	} else if err != nil {
		return err
	}
	a.drawings = map[string][]byte{}
	draw := func(name string, content []byte, err error) {
		if err != nil {
			a.refuse(fmt.Errorf("%s is not written: %w", name, err))
			return
		}
		a.drawings[numbered(name, a.position)] = append([]byte(batchMark(name, a.position)), content...)
	}
	if f.show && r.Moves != nil {
		a.record.Details += report.Path(path, game, options.Weight, f.colour)
	}
	if f.pathFile != "" && r.Moves != nil {
		content, err := picture.PathSVG(path, r.Goal, options.Weight)
		draw(f.pathFile, content, err)
	}
	if r.Status != search.StatusSolved {
		path = path[:1] // any moves come from the fallback, not from this tree
	}
	for _, name := range f.treeFiles {
		render := picture.TreeDOT
		if extension(name) == ".svg" {
			render = picture.TreeSVG
		}
		content, err := render(a.recorder.Tree(path), r.Goal)
		draw(name, content, err)
	}
	return nil
}
