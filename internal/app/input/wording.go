package input

import (
	"errors"

	"taquin/data"
)

// flagError is an error of the reader whose advice names flags.
type flagError struct{ cause *data.Error }

func (e flagError) Unwrap() error { return e.cause }

func (e flagError) Error() string {
	message := e.cause.Message(func(option string) string { return "--" + option })
	if repeated, ok := errors.AsType[*data.RepeatedTileError](e.cause); ok && repeated.Tile != 0 {
		message += " (if tiles are meant to be alike, give --alike)"
	}
	return message
}

// Worded gives an error of the reader the command line's wording. Other errors stay as they are.
func Worded(err error) error {
	if cause, ok := err.(*data.Error); ok {
		return flagError{cause}
	}
	return err
}
