package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const listAnnotation = "list"

// List is [Flag] for items between commas. Given again, the flag adds to them.
func List[T any](cmd *cobra.Command, target *T, name string, parse func(string) (T, error), usage string) {
	Flag(cmd, target, name, parse, usage)
	markList(cmd.Flags().Lookup(name))
}

func markList(flag *pflag.Flag) {
	if flag.Annotations == nil {
		flag.Annotations = map[string][]string{}
	}
	flag.Annotations[listAnnotation] = nil
}

// repeatable keeps a flag that is given twice from dropping its first value.
type repeatable struct {
	pflag.Value
	isList bool
	given  *string
}

func (r *repeatable) Set(text string) error {
	first, before := r.given, r.String()
	if first != nil && r.isList && *first != text {
		text = *first + "," + text
	}
	if err := r.Value.Set(text); err != nil {
		return err
	}
	r.given = &text
	if first != nil && !r.isList && *first != text && !strings.EqualFold(before, r.String()) {
		return fmt.Errorf("the flag is given twice, and the first time as %q", *first)
	}
	return nil
}

// guardRepeats holds every flag of a command that takes one value to that value.
func guardRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		_, isSlice := flag.Value.(pflag.SliceValue)
		_, isList := flag.Annotations[listAnnotation]
		if !isSlice {
			flag.Value = &repeatable{Value: flag.Value, isList: isList}
		}
	})
}
