package render

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	plottext "gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"taquin/internal/stats"
	"taquin/internal/text"
)

// chart is one plot, with a series for each heuristic.
type chart struct {
	x, y       string
	logX, logY bool
	// plain draws lines without markers or intervals.
	plain bool
	// rows draws each series, which has one point, as a named row with its value along x.
	rows bool
	// floating fits both axes closely to the points.
	floating bool
	// width is 0 for the usual one.
	width  vg.Length
	series []series
}

type series struct {
	name   string
	style  int
	points []point
	// curve, if set, is drawn as the line, and the points stand alone. In a row it is a cross.
	curve []point
	// labels, if set, stand beside the points.
	labels []string
}

type point struct {
	x float64
	y stats.Estimate
}

// A plot is as wide as a phone, so that its labels are of their own size there.
const (
	plotWidth, plotHeight = 350, 250
	fontSize              = 12
	rowHeight, legendRow  = 38, 15
	// longestName is the number of characters of a name that a plot has room for.
	longestName = 48
)

// render returns the plot as SVG, or nil if it has nothing to show.
func (c chart) render(t theme) ([]byte, error) {
	p, legend := c.newPlot(t), plot.NewLegend()
	legend.Left, legend.Top, legend.XOffs, legend.Padding = true, true, 18, 3
	t.setFont(&legend.TextStyle)
	var names []string
	for _, s := range c.series {
		s.points, s.curve = c.drawable(s.points), c.drawable(s.curve)
		if len(s.points)+len(s.curve) == 0 {
			continue
		}
		if names = append(names, shorten(s.name)); c.rows {
			s.addRow(p, t, float64(-len(names)))
		} else {
			legend.Add(shorten(s.name), c.add(p, t, s)...)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	c.setAxes(p)
	width, height, below, left := cmp.Or(c.width, plotWidth), vg.Length(plotHeight), vg.Length(legendRow*len(names)+8), vg.Length(22)
	if c.rows {
		height, below, left = vg.Length(rowHeight*len(names)+60), 0, 4
		nameRows(p, t, names)
	}

	svg := vgsvg.New(width, height+below)
	canvas := draw.New(svg)
	canvas.FillPolygon(t.paper, []vg.Point{{}, {X: width}, {X: width, Y: height + below}, {Y: height + below}})
	// The library reserves room for this label by the axis's arithmetic middle, which squeezes a logarithmic plot.
	label := p.Y.Label.TextStyle
	label.Rotation, label.YAlign = math.Pi/2, plottext.YTop
	canvas.FillText(label, vg.Point{X: 2, Y: below + height/2 + 12}, c.y)
	p.Draw(draw.Crop(canvas, left, -8, below+6, -8))
	legend.Draw(draw.Crop(canvas, 0, 0, 0, -height))
	var out bytes.Buffer
	_, err := svg.WriteTo(&out)
	// Few readers have Liberation Sans, but Arial has its measures.
	return bytes.ReplaceAll(out.Bytes(), []byte(`"font-family:Liberation Sans;`), []byte(`"font-family:Liberation Sans,Arial,sans-serif;`)), err
}

func (c chart) newPlot(t theme) *plot.Plot {
	p := plot.New()
	p.X.Label.Text, p.BackgroundColor = c.x, t.paper
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		t.setFont(&axis.Label.TextStyle)
		t.setFont(&axis.Tick.Label)
		axis.Label.Padding, axis.Tick.Length, axis.Color, axis.Tick.Color = 4, 4, t.ink, t.ink
	}
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = t.grid, t.grid
	p.Add(lines)
	return p
}

func (c chart) setAxes(p *plot.Plot) {
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(wholeTicks), plot.TickerFunc(wholeTicks)
	if c.logX && !(c.floating && setClose(&p.X)) {
		setLogarithmic(&p.X)
	}
	switch {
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

// nameRows writes each name above its row, where it has the plot's whole width and no axis to run into.
func nameRows(p *plot.Plot, t theme, names []string) {
	places := make(plotter.XYs, len(names))
	for i := range places {
		places[i] = plotter.XY{X: p.X.Min, Y: float64(-1 - i)}
	}
	p.Add(t.labels(places, names, vg.Point{X: 3, Y: 10}))
	p.HideY()
	p.Y.Min, p.Y.Max = float64(-len(names))-0.3, -0.3
}

func (t theme) labels(places plotter.XYs, texts []string, offset vg.Point) *plotter.Labels {
	style := plottext.Style{Font: plot.DefaultFont, Handler: plot.DefaultTextHandler}
	t.setFont(&style)
	return &plotter.Labels{XYs: places, Labels: texts, TextStyle: slices.Repeat([]plottext.Style{style}, len(texts)), Offset: offset}
}

func (t theme) setFont(style *plottext.Style) {
	style.Font.Variant, style.Font.Size, style.Color = "Sans", fontSize, t.ink
}

func shorten(name string) string {
	if letters := []rune(text.Printable(name)); len(letters) > longestName {
		return string(letters[:longestName/2]) + "…" + string(letters[len(letters)-longestName/2:])
	}
	return text.Printable(name)
}

// drawable drops the points that an axis cannot show.
func (c chart) drawable(points []point) []point {
	return slices.DeleteFunc(slices.Clone(points), func(p point) bool {
		return !p.y.Known() || (c.logY || c.rows) && p.y.Value <= 0 || c.logX && !c.rows && p.x <= 0
	})
}

func (s series) styles(t theme) (draw.LineStyle, draw.GlyphStyle) {
	colours := t.series
	shapes := [...]draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
	colour := colours[s.style%len(colours)]
	return draw.LineStyle{Color: colour, Width: 1.3, Dashes: plotutil.Dashes(s.style / len(colours))},
		draw.GlyphStyle{Color: colour, Radius: 2.2, Shape: shapes[s.style%len(shapes)]}
}

// add draws a series, and returns its sample for the legend.
func (c chart) add(p *plot.Plot, t theme, s series) []plot.Thumbnailer {
	lineStyle, glyphStyle := s.styles(t)
	line := &plotter.Line{XYs: coordinates(s.points), LineStyle: lineStyle}
	if len(s.curve) > 0 {
		line.XYs = coordinates(s.curve)
	}
	p.Add(line)
	if c.plain && len(s.points) > 1 {
		return []plot.Thumbnailer{line}
	}
	lineStyle.Width, lineStyle.Dashes = 0.6, nil
	for _, at := range s.points {
		if low, high, known := whisker(at.y); known {
			p.Add(&plotter.Line{XYs: plotter.XYs{{X: at.x, Y: low}, {X: at.x, Y: high}}, LineStyle: lineStyle})
		}
	}
	markers := &plotter.Scatter{XYs: coordinates(s.points), GlyphStyle: glyphStyle}
	if p.Add(markers); len(s.labels) > 0 {
		p.Add(t.labels(markers.XYs, s.labels, vg.Point{X: 4, Y: 5}))
	}
	return []plot.Thumbnailer{line, markers}
}

func (s series) addRow(p *plot.Plot, t theme, y float64) {
	lineStyle, glyphStyle := s.styles(t)
	lineStyle.Dashes, glyphStyle.Radius = nil, 3.5
	value := s.points[0].y
	if low, high, known := whisker(value); known {
		p.Add(&plotter.Line{XYs: plotter.XYs{{X: low, Y: y}, {X: high, Y: y}}, LineStyle: lineStyle})
	}
	p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: value.Value, Y: y}}, GlyphStyle: glyphStyle})
	for _, reference := range s.curve {
		p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: reference.y.Value, Y: y}}, GlyphStyle: draw.GlyphStyle{Color: t.ink, Radius: 7, Shape: draw.CrossGlyph{}}})
	}
}

// whisker cuts an interval that reaches 0, which a logarithmic axis lacks.
func whisker(e stats.Estimate) (low, high float64, known bool) {
	return max(e.Low, e.Value/20), e.High, e.HasInterval()
}

func coordinates(points []point) plotter.XYs {
	xys := make(plotter.XYs, len(points))
	for i, p := range points {
		xys[i] = plotter.XY{X: p.x, Y: p.y.Value}
	}
	return xys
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
	for value, i := 1.0, 0; len(ticks) < 2 || ticks[len(ticks)-1].Value < axis.Max; value, i = value*[...]float64{2, 2.5, 2}[i%3], i+1 {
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

// wholeTicks labels at most ten round, whole numbers.
func wholeTicks(least, most float64) (ticks []plot.Tick) {
	step := 1.0
	for i := 0; (most-least)/step > 9; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	for i := math.Ceil(least / step); i*step <= most && len(ticks) < 10; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: strconv.Itoa(int(i * step))})
	}
	return ticks
}
