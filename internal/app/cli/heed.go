package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// heeded keeps a flag from being dropped: by a second value, or by an empty one, which would read as none.
type heeded struct {
	pflag.Value
	// hasCase says that values which differ only in letter case differ, as the names of files do.
	hasCase bool
	// text is what has been given so far, or nil.
	text *string
}

func (h *heeded) Set(text string) error {
	if text == "" && h.Type() == "string" {
		return errors.New("it is empty")
	}
	earlier, before := h.text, h.String()
	isRepeat, isList := earlier != nil && *earlier != text, h.Type() == listType
	if isRepeat && isList {
		text = *earlier + "," + text
	}
	if err := h.Value.Set(text); err != nil {
		return err
	}
	h.text = &text
	if isRepeat && !isList && (h.hasCase || !strings.EqualFold(before, h.String())) {
		return fmt.Errorf("the flag is given twice, and the first time as %q", *earlier)
	}
	return nil
}

// heedFlags holds every flag of a command that takes one value to that value.
func heedFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, isSlice := flag.Value.(pflag.SliceValue); !isSlice {
			flag.Value = &heeded{Value: flag.Value, hasCase: flag.Value.Type() == "string" && flag.Name != "goal"}
		}
	})
}
