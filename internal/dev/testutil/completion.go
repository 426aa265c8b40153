package testutil

import (
	"regexp"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// namesValues matches the help of a flag with named values: a `WORD` that only such
// flags take, or a colon with a list of words after it.
var namesValues = regexp.MustCompile("`(GOAL|KIND|FORMAT|WHAT|NAMES)`|`LIST` to compare|`.*: (a name|[a-z][a-z0-9-]*(, | or | \\())")

// CheckCompletions walks a program's commands. Each flag whose help names values must
// offer some to the shell, and every flag must accept what it offers.
func CheckCompletions(t *testing.T, cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		var offers []string
		if complete, found := cmd.GetFlagCompletionFunc(flag.Name); found {
			offers, _ = complete(cmd, nil, "")
		}
		if len(offers) == 0 && namesValues.MatchString(flag.Usage) {
			t.Errorf("%s --%s offers no values, though its help is %q", cmd.CommandPath(), flag.Name, flag.Usage)
		}
		for _, offer := range offers {
			if err := flag.Value.Set(offer); err != nil {
				t.Errorf("%s --%s offers %s: %v", cmd.CommandPath(), flag.Name, offer, err)
			}
		}
	})
	for _, sub := range cmd.Commands() {
		CheckCompletions(t, sub)
	}
}
