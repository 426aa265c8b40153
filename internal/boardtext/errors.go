package boardtext

import (
	"cmp"
	"fmt"
	"strings"
)

// Kind sorts errors by their cause.
type Kind int

const (
	Malformed Kind = iota // what should be a board, a goal or a size is none
	Ambiguous             // the text has more than one reading
	TooLarge              // the input passes a limit
	NoBoard               // the text holds no board
	Unread                // a warning: text that may matter was left out
)

// Remedy is an option that would settle an error.
type Remedy struct {
	Option string // "size", "layout", "goal" or "pairs"
	Value  string // "" if the text suggests none
}

// Error is a fault of the text, or a warning about it.
type Error struct {
	Line     int // from 1, or 0 if no one line is at fault
	Kind     Kind
	Err      error    // the cause, which names no line and no option
	Remedies []Remedy // any one of them will do
}

// Errorf returns an error whose cause is formatted as by [fmt.Errorf].
func Errorf(kind Kind, line int, format string, args ...any) *Error {
	return &Error{Line: line, Kind: kind, Err: fmt.Errorf(format, args...)}
}

// atLine places an error that was found without its line.
func atLine(line int, err error) error {
	if e, ok := err.(*Error); ok {
		return &Error{cmp.Or(e.Line, line), e.Kind, e.Err, e.Remedies}
	}
	return &Error{Line: line, Err: err}
}

// Give adds a remedy.
func (e *Error) Give(option, value string) *Error {
	e.Remedies = append(e.Remedies, Remedy{option, value})
	return e
}

func (e *Error) Unwrap() error { return e.Err }

// Error calls the options "the size", "the layout" and so on.
func (e *Error) Error() string {
	return e.Message(func(option string) string { return "the " + option })
}

// Message words the error for a front end, which has its own name for each
// option. A remedy whose option it names "" is left out.
func (e *Error) Message(name func(option string) string) string {
	message, lead := e.Err.Error(), ": give "
	if e.Line > 0 {
		message = fmt.Sprintf("line %d: %s", e.Line, message)
	}
	for _, r := range e.Remedies {
		if option := name(r.Option); option != "" {
			message, lead = message+lead+strings.TrimSpace(option+" "+r.Value), " or "
		}
	}
	return message
}

// RepeatedTileError is the cause of an [Error] about a board that has a tile twice. Tile 0 is the blank.
type RepeatedTileError struct{ Tile, Missing int }

func (e *RepeatedTileError) Error() string {
	return tileName(e.Tile) + " occurs more than once, and " + tileName(e.Missing) + " is missing"
}

func tileName(tile int) string {
	if tile == 0 {
		return "the blank"
	}
	return fmt.Sprint("tile ", tile)
}
