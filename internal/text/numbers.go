// Package text words counts, sizes and times for people, and keeps users' text from acting as anything else.
package text

import (
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"
)

// Count writes a number with commas between its thousands.
func Count(n uint64) string { return humanize.Comma(int64(min(n, math.MaxInt64))) }

// Plural writes a count and its noun, such as "1 move" or "52 moves".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Duration writes a time to about three digits.
func Duration(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return fmt.Sprintf("%.3f ms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	case d < time.Minute:
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}

// Bytes writes a size, such as "364 MB".
func Bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }
