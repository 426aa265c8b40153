package input

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"taquin/data"
)

// argumentSources makes a source of each board in the arguments.
func argumentSources(cmd *cobra.Command, args []string, texts reader) []source {
	options := data.Options{Size: texts.Size, Layout: texts.Layout, Pairs: texts.Pairs, Alike: texts.Alike, Goal: texts.Goal}
	if options.Pairs && len(args) > 1 {
		args = []string{strings.Join(args, "\n")}
	}
	args = joinPieces(args, options)
	sources := make([]source, len(args))
	for i, arg := range args {
		if len(args) > 1 {
			sources[i].name = "argument " + strconv.Itoa(i+1)
		}
		sources[i].records, sources[i].argument = texts.read(sources[i].name, strings.NewReader(arg)), true
		if largestBoard(arg, options) > 0 {
			continue
		}
		if err := misplacedWord(cmd, arg); err != nil {
			sources[i].records = only(data.Record{}, err)
		}
	}
	return sources
}

// joinPieces turns arguments that are the tiles or the rows of one board into one argument.
func joinPieces(args []string, options data.Options) []string {
	if len(args) < 2 {
		return args
	}
	largest := 0
	for _, arg := range args {
		largest = max(largest, largestBoard(arg, options))
	}
	separator := " "
	if !slices.ContainsFunc(args, func(arg string) bool { return len(strings.Fields(arg)) < 2 }) {
		separator = "\n"
	}
	joined := strings.Join(args, separator)
	board, err := data.Parse(joined, options)
	if err == nil && board.Size().Cells() > largest {
		return []string{joined}
	}
	// One message about a faulty board is better than one about each of its tiles.
	if largest == 0 && slices.ContainsFunc(args, isFragment) {
		return []string{joined}
	}
	return args
}

// isFragment reports whether an argument has tiles, but too few for the smallest board.
func isFragment(arg string) bool {
	digits := len(arg) - len(strings.Join(strings.FieldsFunc(arg, unicode.IsDigit), ""))
	return digits > 0 && digits < 4 && !strings.ContainsFunc(arg, unicode.IsLetter)
}

// largestBoard returns the number of cells of the largest board in a text, or 0.
func largestBoard(text string, options data.Options) int {
	cells := 0
	for record := range data.Read(strings.NewReader(text), options) {
		cells = max(cells, record.Board.Size().Cells())
	}
	return cells
}

// misplacedWord explains an argument that is no board but a file or a mistyped subcommand.
func misplacedWord(cmd *cobra.Command, arg string) error {
	info, err := os.Stat(arg)
	if err == nil && info.Mode().IsRegular() {
		return fmt.Errorf("%q is not a board; to read that file, use --file %s", arg, arg)
	}
	word, _, _ := strings.Cut(strings.TrimSpace(arg), " ")
	names := cmd.SuggestionsFor(word)
	if word != "" && len(names) > 0 {
		return fmt.Errorf("%q is not a board; did you mean the command %q?", word, names[0])
	}
	return nil
}
