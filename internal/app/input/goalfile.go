package input

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"taquin/data"
	"taquin/internal/app/cli"
)

const maxGoalBytes = 1 << 20

// AddGoalFile gives --goal-file to a command that has --goal. The file's text becomes that flag's value.
func AddGoalFile(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Func("goal-file", "read the goal from `FILE`, written in any way that a board may be", func(name string) error {
		if flags.Changed("goal") {
			return errTwoGoals
		}
		cli.NotePath(cmd, "goal-file", name)
		text, err := readGoalFile(name)
		if err == nil {
			err = flags.Set("goal", text)
		}
		goal := flags.Lookup("goal")
		goal.Value = settledGoal{goal.Value}
		return err
	})
}

var errTwoGoals = errors.New("give only one of --goal and --goal-file")

// settledGoal is --goal once a file has given it.
type settledGoal struct{ pflag.Value }

func (settledGoal) Set(string) error { return errTwoGoals }

func readGoalFile(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxGoalBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(text) > maxGoalBytes:
		return "", errors.New("it passes the limit of 1 MiB")
	case strings.TrimSpace(string(text)) == "":
		return "", errors.New("it holds no goal")
	}
	// What no size or rule could mend is told now, with the file's name.
	_, err = data.ParseGoal(data.Options{Goal: string(text), Alike: true})
	fault, is := errors.AsType[*data.Error](err)
	if is && !slices.ContainsFunc(fault.Remedies, func(r data.Remedy) bool { return r.Option == "size" }) {
		return "", fault
	}
	return string(text), nil
}
