package store

import (
	"context"

	"taquin/internal/table/file"
)

// nowhere keeps nothing. It stands for a folder where there is none.
type nowhere struct{}

func (nowhere) Place() string                                        { return "" }
func (nowhere) Path(name string) string                              { return name }
func (nowhere) Names() ([]string, error)                             { return nil, ErrNoFolder }
func (nowhere) Stat(string) (file.Head, int64, error)                { return file.Head{}, 0, ErrMissing }
func (nowhere) Open(string, func(file.Source) error) error           { return ErrMissing }
func (nowhere) Prepare(int64) error                                  { return ErrNoFolder }
func (nowhere) Lock(context.Context, string, func()) (func(), error) { return nil, ErrNoFolder }
func (nowhere) Create(string, func(file.Sink) error) error           { return ErrNoFolder }
func (nowhere) Tidy()                                                {}
