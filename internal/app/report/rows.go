package report

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"

	"taquin/internal/text"
)

// Row is one line of a listing. It marshals to its JSON object, and String gives its text.
type Row interface {
	fmt.Stringer
	// Cells returns its row of CSV.
	Cells() []string
}

// Rows writes a listing in one format. It buffers the rows until Flush.
type Rows struct {
	format text.Format
	out    *bufio.Writer
	csv    *csv.Writer
}

// NewRows returns a writer of rows whose cells have the given names.
func NewRows(w io.Writer, format text.Format, header ...string) *Rows {
	out := bufio.NewWriterSize(w, 64<<10)
	r := &Rows{format, out, csv.NewWriter(out)}
	if format == text.CSV {
		_ = r.csv.Write(header) // the buffer keeps its first error for Flush
	}
	return r
}

// Write writes one row.
func (r *Rows) Write(row Row) error {
	switch r.format {
	case text.JSON:
		return json.NewEncoder(r.out).Encode(row)
	case text.CSV:
		return r.csv.Write(row.Cells())
	}
	_, err := fmt.Fprintln(r.out, row)
	return err
}

// Flush passes on what has been written.
func (r *Rows) Flush() error {
	r.csv.Flush()
	return r.out.Flush()
}
