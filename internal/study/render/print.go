package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// Print writes the summary that belongs on the standard output.
func Print(w io.Writer, f *findings.Study, format text.Format) error {
	switch format {
	case text.CSV:
		return writeSummaryCSV(w, f)
	case text.JSON:
		for _, h := range f.Rows {
			if err := json.NewEncoder(w).Encode(h); err != nil {
				return err
			}
		}
		return nil
	}
	var text bytes.Buffer
	fmt.Fprintln(&text, subtitle(f))
	if !f.Exhaustive {
		fmt.Fprintln(&text, "Brackets hold 95% confidence intervals.")
	}
	conclusion := conclude(f)
	fmt.Fprintln(&text, "\n"+strings.Join(append([]string{conclusion.Headline + conclusion.Reservation}, conclusion.Against...), "\n"))
	for _, t := range []table{mainTable(f), lengthTable(f), qualityTable(f), briefPairTable(f), predictionTable(f)} {
		t.writeText(&text)
	}
	lines := caveats(f)
	for _, e := range examples(f) {
		lines = append(lines, e.Board+": "+e.Text)
	}
	if len(lines) > 0 {
		fmt.Fprintln(&text, "\n"+strings.Join(lines, "\n"))
	}
	_, err := text.WriteTo(w)
	return err
}

func (t table) writeText(text *bytes.Buffer) {
	if len(t.Rows) == 0 {
		return
	}
	columns := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "\n"+strings.Join(t.Header, "\t"))
	for _, row := range t.Rows {
		fmt.Fprint(columns, row[0])
		for _, c := range row[1:] {
			fmt.Fprint(columns, "\t", c)
		}
		fmt.Fprintln(columns)
	}
	_ = columns.Flush() // a buffer cannot fail
}
