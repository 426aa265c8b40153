package input

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/app/cli"
	"taquin/internal/app/numpy"
	"taquin/internal/app/review"
	"taquin/puzzle"
)

// source is one text of boards.
type source struct {
	name    string
	records iter.Seq2[data.Record, error]
	// argument makes positions count on from the sources before. A file counts its own.
	argument bool
	// stored says that reading on never waits for an answer, as it may on a pipe.
	stored bool
}

func only(record data.Record, err error) iter.Seq2[data.Record, error] {
	return func(yield func(data.Record, error) bool) { yield(record, err) }
}

// reader reads texts under the flags.
type reader struct {
	data.Options
	program  string
	progress *cli.Progress
}

func (r reader) read(name string, text io.Reader) iter.Seq2[data.Record, error] {
	return data.ReadAndWarn(text, r.Options, func(notice *data.Error) {
		r.progress.Notify(fmt.Sprintf("%s: %sline %d: --%v", r.program, Problem{source: name}.Prefix(), notice.Line, notice.Err))
	})
}

// readBytes is read for a file that may be NumPy's.
func (r reader) readBytes(name string, file io.Reader) iter.Seq2[data.Record, error] {
	return func(yield func(data.Record, error) bool) {
		text, err := numpy.Text(name, file)
		if err != nil {
			yield(data.Record{}, err)
			return
		}
		r.read(name, text)(yield)
	}
}

// readFile opens a file only when its turn has come.
func readFile[F fs.File](r reader, name string, open func(string) (F, error)) iter.Seq2[data.Record, error] {
	return func(yield func(data.Record, error) bool) {
		file, err := open(name)
		if err != nil {
			yield(data.Record{}, err)
			return
		}
		defer file.Close()
		r.readBytes(name, file)(yield)
	}
}

func standardInput(cmd *cobra.Command, texts reader) source {
	in := cmd.InOrStdin()
	if cli.IsTerminal(in) {
		end := "Ctrl-D"
		if runtime.GOOS == "windows" {
			end = "Ctrl-Z and Enter"
		}
		texts.progress.Notify("Type a board such as 1 2 3/4 0 6/7 5 8, with 0 as the blank. End with " + end + ", or see " + cmd.CommandPath() + " --help.")
	}
	s := source{records: texts.readBytes("", in)}
	if file, is := in.(*os.File); is {
		info, err := file.Stat()
		s.stored = err == nil && info.Mode().IsRegular()
	}
	return s
}

// scrambled returns the board that some moves make of the goal.
func scrambled(moves string, notation puzzle.Notation, common *cli.Common) (data.Record, error) {
	record := data.Record{ID: "1", Line: 1, Length: -1}
	_, err := data.ParseGoal(common.Reading())
	if err != nil && common.Size == (puzzle.Size{}) {
		return record, cli.Usagef("--from-moves needs --size, or a board as the goal")
	}
	game, given, err := common.SoleGame()
	if err != nil {
		return record, err
	}
	played, err := review.Play(game.Goal, game, moves, notation)
	if err := cmp.Or(err, played.Illegal); err != nil {
		return record, cli.Usagef("--from-moves, read as --notation %s: %w", notation, err)
	}
	record.Question = puzzle.Question{Board: played.End, Goal: game.Goal, Rules: given}
	return record, nil
}
