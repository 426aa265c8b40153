// Package report writes results as text, JSON or CSV.
package report

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"

	"taquin/internal/text"
	"taquin/puzzle"
)

// Writer writes records in one format. It buffers them until Flush.
type Writer struct {
	// Staged adds the column of the stages to CSV.
	Staged bool

	format text.Format
	out    *bufio.Writer
	json   *json.Encoder
	csv    *csv.Writer

	started   bool // a record has been written
	explained bool // the text has said what moves mean

	goal     puzzle.Board
	goalLine string
}

// NewWriter returns a writer of records.
func NewWriter(w io.Writer, format text.Format) *Writer {
	out := bufio.NewWriterSize(w, 64<<10)
	return &Writer{format: format, out: out, json: json.NewEncoder(out), csv: csv.NewWriter(out)}
}

// Write writes one record. Text leaves out an invalid board, whose message belongs on the standard error.
func (w *Writer) Write(r Record) error {
	switch w.format {
	case text.JSON:
		return w.json.Encode(r.object())
	case text.CSV:
		if !w.started {
			w.started = true
			if err := w.csv.Write(w.withStages(csvHeader(), "stages")); err != nil {
				return err
			}
		}
		return w.csv.Write(w.withStages(r.csvRow(), r.stagesCell()))
	}
	if r.Status == StatusInvalid {
		return nil
	}
	return w.writeText(&r)
}

// Append adds lines, such as the boards on a path, to the text of the last record.
func (w *Writer) Append(text string) error {
	_, err := w.out.WriteString(text)
	return err
}

// Flush passes on what has been written.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.out.Flush()
}
