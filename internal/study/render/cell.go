package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"taquin/internal/stats"
	"taquin/internal/text"
)

type cell struct {
	Text string
	// Low and High are the ends of an interval, if there is one.
	Low, High string
	// Words marks text that is no number, and Warning text that should catch the eye.
	Words, Warning bool
}

const unknown = "-"

func words(written string) cell { return cell{Text: text.Printable(written), Words: true} }

func whole(n int) cell { return cell{Text: text.Count(uint64(n))} }

func estimate(e stats.Estimate, format func(float64) string) cell {
	if !e.Known() || math.IsInf(e.Value, 0) {
		return cell{Text: unknown}
	}
	c := cell{Text: format(e.Value)}
	if e.HasInterval() {
		c.Low, c.High = brief(format(e.Low)), brief(format(e.High))
	}
	return c
}

// brief cuts a number of millions or more to three digits, as in 80.1M.
func brief(text string) string {
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	if err != nil || x < 1e6 {
		return text
	}
	value, prefix := humanize.ComputeSI(x)
	return amount(value) + prefix
}

func decimals(places int) func(float64) string {
	return func(x float64) string { return strconv.FormatFloat(x, 'f', places, 64) }
}

// amount writes a number to three digits, or all of its whole part.
func amount(x float64) string {
	size := math.Abs(x)
	switch {
	case size >= 99.95 || size == 0:
		return humanize.Commaf(math.Round(x))
	case size < 0.001:
		return scientific(x)
	default:
		return decimals(2 - int(math.Floor(math.Log10(size))))(x)
	}
}

func scientific(x float64) string { return strconv.FormatFloat(x, 'e', 2, 64) }

func milliseconds(seconds float64) string { return amount(1000 * seconds) }

func percent(share float64) string { return amount(100*share) + "%" }

// String writes the cell on one line.
func (c cell) String() string {
	if c.Low == "" {
		return c.Text
	}
	return fmt.Sprintf("%s [%s to %s]", c.Text, c.Low, c.High)
}
