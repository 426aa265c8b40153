package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
)

func (c chart) setAxes(p *plot.Plot) {
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(roundTicks), plot.TickerFunc(roundTicks)
	if c.logX && !(c.floating && setClose(&p.X)) {
		setLogarithmic(&p.X)
	}
	if c.zeroX > 0 {
		ticks := slices.DeleteFunc(p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max), func(t plot.Tick) bool { return t.Value < 3*c.zeroX })
		p.X.Tick.Marker = plot.ConstantTicks(append(ticks, plot.Tick{Value: c.zeroX, Label: "0"}))
	}
	switch {
	case c.logY && c.floating && setClose(&p.Y):
	case c.logY:
		setLogarithmic(&p.Y)
	case c.floating:
		p.Y.Min, p.Y.Max = math.Floor(p.Y.Min), math.Floor(p.Y.Max)+1
	default:
		p.Y.Min = 0
	}
	// A reader's font may be wider than the one that was measured, so the labels keep clear of their ticks.
	ticks := p.Y.Tick.Marker
	p.Y.Tick.Marker = plot.TickerFunc(func(least, most float64) []plot.Tick {
		list := slices.Clone(ticks.Ticks(least, most))
		for i := range list {
			list[i].Label += "\u00a0"
		}
		return list
	})
}

// setLogarithmic widens an axis to whole powers of ten, and labels at most seven.
func setLogarithmic(axis *plot.Axis) {
	least := int(math.Floor(math.Log10(axis.Min)))
	most := max(least+1, int(math.Ceil(math.Log10(axis.Max)-1e-9)))
	var ticks plot.ConstantTicks
	for power := most; power >= least; power -= (most-least)/7 + 1 {
		label := fmt.Sprintf("1e%d", power)
		if least >= -2 && most <= 5 {
			label = strconv.FormatFloat(math.Pow10(power), 'f', -1, 64)
		}
		ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: label})
	}
	axis.Scale, axis.Tick.Marker, axis.Min, axis.Max = plot.LogScale{}, ticks, math.Pow10(least), math.Pow10(most)
}

// setClose widens a logarithmic axis only to the next 1, 2 or 5, unless that needs too many labels.
func setClose(axis *plot.Axis) bool {
	var ticks plot.ConstantTicks
	for i := 0; len(ticks) < 2 || ticks[len(ticks)-1].Value < axis.Max; i++ {
		value := [...]float64{1, 2, 5}[i%3] * math.Pow10(i/3)
		if value <= axis.Min {
			ticks = nil
		}
		number, prefix := humanize.ComputeSI(value)
		ticks = append(ticks, plot.Tick{Value: value, Label: fmt.Sprintf("%.0f%s", number, prefix)})
	}
	if len(ticks) > 8 || axis.Min < 1 {
		return false
	}
	axis.Scale, axis.Tick.Marker, axis.Min, axis.Max = plot.LogScale{}, ticks, ticks[0].Value, ticks[len(ticks)-1].Value
	return true
}

// roundStep returns the least of …, 0.5, 1, 2, 5, 10, … that covers a span in so many steps.
func roundStep(span, steps float64) float64 {
	if !(span > 0) {
		return 1
	}
	power := math.Pow10(int(math.Floor(math.Log10(span / steps))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power*steps >= span {
			return factor * power
		}
	}
	return 10 * power
}

// roundTicks labels at most ten round numbers, which are whole unless fewer than two would be.
func roundTicks(least, most float64) (ticks []plot.Tick) {
	step := roundStep(most-least, 9)
	if math.Floor(most) > math.Ceil(least) {
		step = max(step, 1)
	}
	for i := int(math.Ceil(least / step)); float64(i)*step <= most && len(ticks) < 10; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: humanize.Ftoa(float64(i) * step)})
	}
	return ticks
}
