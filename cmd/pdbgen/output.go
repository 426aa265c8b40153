package main

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"taquin/internal/app/report"
	"taquin/internal/text"
)

// mean returns the mean value of the entries that can be reached.
func mean(histogram []uint64) float64 {
	var count, sum float64
	for value, entries := range histogram {
		count, sum = count+float64(entries), sum+float64(value)*float64(entries)
	}
	return sum / max(count, 1)
}

func joined[T any](numbers []T, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", separator)
}

func writeTables(out io.Writer, format text.Format, records []tableRecord, histograms bool) error {
	if format != text.Plain || len(records) == 0 {
		return report.WriteAll(out, format, strings.Fields("file status message size blank goal tiles entries mean histogram bytes format digest"), records...)
	}
	w := bufio.NewWriter(out) // it keeps the first error for Flush
	writeSummary(w, records)
	for _, r := range records {
		if histograms && len(r.Histogram) > 0 {
			writeHistogram(w, r)
		}
	}
	return w.Flush()
}

func writeSummary(w *bufio.Writer, records []tableRecord) {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "FILE\tTILES\tENTRIES\tMEAN\tON DISK\tSTATUS")
	for _, r := range records {
		shownMean := "-"
		if len(r.Histogram) > 0 {
			shownMean = fmt.Sprintf("%.3f", r.Mean)
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\t%s\n", text.Printable(filepath.Base(r.File)), joined(r.Tiles, ","),
			text.Count(r.Entries), shownMean, text.Bytes(r.Bytes), r.Status)
	}
	_ = columns.Flush()
}

func writeHistogram(w *bufio.Writer, r tableRecord) {
	const barWidth = 40
	title := "tiles " + joined(r.Tiles, ",")
	if r.Metric != "" {
		title = filepath.Base(r.File)
	}
	fmt.Fprintf(w, "\n%s\n%5s %15s\n", title, "value", "entries")
	most, reached := max(1, slices.Max(r.Histogram)), uint64(0)
	for value, count := range r.Histogram {
		line := fmt.Sprintf("%5d %15s  %s", value, text.Count(count), strings.Repeat("#", int(count*barWidth/most)))
		fmt.Fprintln(w, strings.TrimRight(line, " "))
		reached += count
	}
	if reached < r.Entries {
		fmt.Fprintf(w, "%s entries cannot be reached\n", text.Count(r.Entries-reached))
	}
}
