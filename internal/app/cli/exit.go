package cli

import (
	"fmt"

	"taquin/internal/app/report"
	"taquin/internal/invalid"
	"taquin/search"
)

// Exit is an exit status. As an error it ends a command that has said all there is to say.
type Exit int

// The exit statuses.
const (
	ExitDone        Exit = 0
	ExitFailure     Exit = 1
	ExitUsage       Exit = 2
	ExitUnsolvable  Exit = 3
	ExitLimit       Exit = 4
	ExitInterrupted Exit = 130
)

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Err returns nil for ExitDone, and otherwise e.
func (e Exit) Err() error {
	if e == ExitDone {
		return nil
	}
	return e
}

// Join returns the status of two outcomes together: the lowest other than 0.
func (e Exit) Join(other Exit) Exit {
	if e == ExitDone || other == ExitDone {
		return max(e, other)
	}
	return min(e, other)
}

var exits = map[search.Status]Exit{report.StatusInvalid: ExitUsage, search.StatusUnsolvable: ExitUnsolvable, search.StatusLimit: ExitLimit}

// ExitOf returns the exit status that belongs to a board's status.
func ExitOf(status search.Status) Exit { return exits[status] }

// Usage marks an error as bad input or usage. It returns nil for nil.
func Usage(err error) error { return invalid.Mark(err) }

// Usagef formats an error that is marked as by [Usage].
func Usagef(format string, args ...any) error { return invalid.Errorf(format, args...) }
