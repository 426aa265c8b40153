package data

import (
	"fmt"
	"strings"
)

// Error is a fault of the text, or a doubt about what it asks.
type Error struct {
	Line     int      // from 1, or 0 if no one line is at fault
	Err      error    // the cause, which names no line and no option
	Remedies []Remedy // any one of them will do
}

// Remedy is an option that would settle an [Error].
type Remedy struct {
	Option string // "size", "layout", "goal", "pairs" or "alike"
	Value  string // "" if the text suggests none
}

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Err: cause(func() string { return fmt.Sprintf(format, args...) })}
}

// cause is worded only if it is shown. Most are of readings that were tried and dropped.
type cause func() string

func (c cause) Error() string { return c() }

// give adds remedies, such as "size" or "layout id,tiles".
func (e *Error) give(remedies ...string) *Error {
	for _, remedy := range remedies {
		option, value, _ := strings.Cut(remedy, " ")
		e.Remedies = append(e.Remedies, Remedy{option, value})
	}
	return e
}

func (e *Error) asksFor(option string) bool {
	return e != nil && len(e.Remedies) > 0 && e.Remedies[0].Option == option
}

func (e *Error) Unwrap() error { return e.Err }

// Error calls the options "the option size" and so on.
func (e *Error) Error() string {
	return e.Message(func(option string) string { return "the option " + option })
}

// Message words the error for a front end, which has its own name for each
// option. A remedy whose option it names "" is left out.
func (e *Error) Message(name func(option string) string) string {
	message, lead := e.Err.Error(), ": give "
	if e.Line > 0 {
		message = fmt.Sprintf("line %d: %s", e.Line, message)
	}
	for _, r := range e.Remedies {
		option := name(r.Option)
		if option != "" && r.Option == "alike" {
			message += " (if tiles are meant to be alike, give " + option + ")"
		} else if option != "" {
			message, lead = message+lead+strings.TrimSpace(option+" "+r.Value), " or "
		}
	}
	return message
}
