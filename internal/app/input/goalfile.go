package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"taquin/data"
	"taquin/internal/app/cli"
)

// AddGoalFile gives --goal-file to a command that has --goal. The file's text becomes that flag's value.
func AddGoalFile(cmd *cobra.Command) {
	flags := cmd.Flags()
	name := flags.String("goal-file", "", "read the goal from `FILE`, written in any way that a board may be")
	cli.Before(cmd, func() error {
		if !flags.Changed("goal-file") {
			return nil
		}
		if flags.Changed("goal") {
			return errors.New("give only one of --goal and --goal-file")
		}
		text, err := readGoalFile(*name)
		if err != nil {
			return fmt.Errorf("invalid argument %q for \"--goal-file\" flag: %w", *name, err)
		}
		return flags.Set("goal", text)
	})
}

// ReadText returns a whole text of up to so many MiB, in any encoding that a byte order mark names.
func ReadText(in io.Reader, mebibytes int) (string, error) {
	most := mebibytes << 20
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), int64(most)+1))
	if len(text) > most {
		err = cli.Usagef("it passes the limit of %d MiB", mebibytes)
	}
	return string(text), err
}

func readGoalFile(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := ReadText(file, 1)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(text) == "" {
		return "", errors.New("it holds no goal")
	}
	// What no size or rule could mend is told now, with the file's name.
	_, err = data.ParseGoal(data.Options{Goal: text, Alike: true})
	fault, is := errors.AsType[*data.Error](err)
	if is && !slices.ContainsFunc(fault.Remedies, func(r data.Remedy) bool { return r.Option == "size" }) {
		return "", fault
	}
	return text, nil
}
