// Package report writes results as text, JSON or CSV.
package report

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
)

// Rows writes a listing in one format. It buffers the rows until Flush.
//
// A row is a struct. Its text is that of fmt, and its CSV has those fields of its JSON that the columns name.
// A field with the tag csv stands in for the JSON field of that name.
type Rows struct {
	format  text.Format
	out     *bufio.Writer
	json    *json.Encoder
	csv     *csv.Writer
	columns []string
	fields  [][]int // the index of each column's field
	cells   []string
}

// NewRows returns a writer of rows, which must all be of one type.
func NewRows(w io.Writer, format text.Format, columns ...string) *Rows {
	out := bufio.NewWriterSize(w, 64<<10)
	r := &Rows{format: format, out: out, json: json.NewEncoder(out), csv: csv.NewWriter(out), columns: columns, cells: make([]string, len(columns))}
	if format == text.CSV {
		_ = r.csv.Write(columns) // the buffer keeps its first error for Flush
	}
	return r
}

// Write writes one row.
func (r *Rows) Write(row any) error {
	switch r.format {
	case text.JSON:
		return r.json.Encode(row)
	case text.CSV:
		return r.csv.Write(r.cellsOf(row))
	}
	_, err := fmt.Fprintln(r.out, row)
	return err
}

// Flush passes on what has been written.
func (r *Rows) Flush() error {
	r.csv.Flush()
	return r.out.Flush()
}

// WriteAll writes a whole listing.
func WriteAll[R any](w io.Writer, format text.Format, columns []string, rows ...R) error {
	out := NewRows(w, format, columns...)
	for _, row := range rows {
		if err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Flush()
}

// cellsOf returns cells that are valid until the next call.
func (r *Rows) cellsOf(row any) []string {
	value := reflect.ValueOf(row)
	if r.fields == nil {
		r.fields = fieldsOf(value.Type(), r.columns)
	}
	var size puzzle.Size
	if asked, is := row.(interface{ boardSize() puzzle.Size }); is {
		size = asked.boardSize()
	}
	for i, index := range r.fields {
		field, _ := value.FieldByIndexErr(index) // that of a nil struct is invalid
		r.cells[i] = cell(field, size)
	}
	return r.cells
}

func fieldsOf(row reflect.Type, columns []string) [][]int {
	fields := make([][]int, len(columns))
	for _, field := range reflect.VisibleFields(row) {
		name, _, _ := strings.Cut(cmp.Or(field.Tag.Get("csv"), field.Tag.Get("json")), ",")
		i := slices.Index(columns, name)
		if i >= 0 {
			fields[i] = field.Index
		}
	}
	return fields
}

// cell leaves only rare kinds to fmt, which would take longer than an easy search.
func cell(field reflect.Value, size puzzle.Size) string {
	field = reflect.Indirect(field)
	switch field.Kind() {
	case reflect.Invalid:
		return ""
	case reflect.String:
		return text.Cell(field.String())
	case reflect.Bool:
		return strconv.FormatBool(field.Bool())
	case reflect.Int:
		return strconv.FormatInt(field.Int(), 10)
	case reflect.Uint64:
		return strconv.FormatUint(field.Uint(), 10)
	case reflect.Float64:
		return strconv.FormatFloat(field.Float(), 'f', -1, 64)
	case reflect.Slice:
		if tiles, is := reflect.TypeAssert[Tiles](field); is {
			return rules.Format(size, tiles)
		}
		items := make([]string, field.Len())
		for i := range items {
			items[i] = cell(field.Index(i), size)
		}
		return strings.Join(items, " ")
	}
	if stated, is := reflect.TypeAssert[rules.Stated](field); is {
		return stated.String()
	}
	return fmt.Sprint(field)
}
