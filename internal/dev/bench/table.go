package main

import (
	"fmt"
	"strings"
	"time"

	"taquin/internal/text"
)

// heading begins a Markdown table.
func heading(title string, columns ...string) {
	fmt.Printf("\n%s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat(" --- |", len(columns)))
}

func row(cells ...any) {
	for _, cell := range cells {
		switch value := cell.(type) {
		case time.Duration:
			cell = text.Duration(value)
		case float64:
			cell = fmt.Sprintf("%.2f", value)
		}
		fmt.Printf("| %v ", cell)
	}
	fmt.Println("|")
}

func megabytes(bytes int64) string { return fmt.Sprintf("%d MB", bytes/1e6) }

func sumOf[T any, N int | uint64](samples []T, of func(T) N) (sum N) {
	for _, sample := range samples {
		sum += of(sample)
	}
	return sum
}
