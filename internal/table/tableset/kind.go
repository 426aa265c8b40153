package tableset

import (
	"fmt"
	"strings"

	"taquin/internal/table/pattern"
)

// Kind says how a table treats the blank.
type Kind uint8

const (
	// ZeroAware tables have an entry for each region that can hold the blank.
	// They are consistent, and take one bit an entry.
	ZeroAware Kind = iota
	// Classic tables keep the least value over the blank's positions. They are
	// weaker and inconsistent, and take one byte an entry.
	Classic
)

// ParseKind reads "zero-aware" or "min".
func ParseKind(text string) (Kind, error) {
	for _, kind := range []Kind{ZeroAware, Classic} {
		if strings.EqualFold(text, kind.String()) {
			return kind, nil
		}
	}
	return 0, fmt.Errorf("unknown kind of table %q: the kinds are zero-aware and min", text)
}

// String returns the name that [ParseKind] reads.
func (k Kind) String() string { return pattern.ID{Classic: k == Classic}.Kind() }
