package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// repeatable keeps a flag that is given twice from dropping its first value.
type repeatable struct {
	pflag.Value
	given *string
}

func (r *repeatable) Set(text string) error {
	first, before, isList := r.given, r.String(), r.Type() == listType
	if first != nil && isList && *first != text {
		text = *first + "," + text
	}
	if err := r.Value.Set(text); err != nil {
		return err
	}
	r.given = &text
	if first != nil && !isList && *first != text && !strings.EqualFold(before, r.String()) {
		return fmt.Errorf("the flag is given twice, and the first time as %q", *first)
	}
	return nil
}

// guardRepeats holds every flag of a command that takes one value to that value.
func guardRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, isSlice := flag.Value.(pflag.SliceValue); !isSlice {
			flag.Value = &repeatable{Value: flag.Value}
		}
	})
}
