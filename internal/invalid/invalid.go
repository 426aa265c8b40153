// Package invalid marks the errors that are the caller's fault.
package invalid

import (
	"errors"
	"fmt"
)

// Err is what errors.Is finds in a marked error.
var Err = errors.New("invalid options")

type marked struct{ error }

func (e marked) Unwrap() []error { return []error{e.error, Err} }

// Mark returns an error with the same text that is also [Err]. It leaves nil as it is.
func Mark(err error) error {
	if err == nil {
		return nil
	}
	return marked{err}
}

// Errorf is [fmt.Errorf], marked.
func Errorf(format string, args ...any) error { return marked{fmt.Errorf(format, args...)} }
