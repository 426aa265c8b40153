package input

import "taquin/data"

// flagError is an error of the reader whose advice names flags.
type flagError struct{ cause *data.Error }

func (e flagError) Unwrap() error { return e.cause }

func (e flagError) Error() string {
	return e.cause.Message(func(option string) string { return "--" + option })
}

// Worded gives an error of the reader the command line's wording. Other errors stay as they are.
func Worded(err error) error {
	if cause, ok := err.(*data.Error); ok {
		return flagError{cause}
	}
	return err
}
