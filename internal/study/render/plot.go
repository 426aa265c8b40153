package render

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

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
	rows   bool
	series []series
}

type series struct {
	name   string
	style  int
	points []point
	// curve, if set, is drawn as the line, and the points stand alone. In a row it is a cross.
	curve []point
}

type point struct {
	x float64
	y stats.Estimate
}

const (
	plotWidth, plotHeight = 400, 240
	rowsWidth, rowHeight  = 700, 24
	legendRow             = 14
	// longestName is the number of characters of a name that a plot has room for.
	longestName = 48
)

// render returns the plot as SVG, or nil if it has nothing to show.
func (c chart) render() ([]byte, error) {
	p, legend := c.newPlot(), plot.NewLegend()
	legend.Left, legend.Top, legend.XOffs, legend.Padding = true, true, 44, 2
	setFont(&legend.TextStyle)
	drawn := 0
	var names plot.ConstantTicks
	for _, s := range c.series {
		s.points, s.curve = c.drawable(s.points), c.drawable(s.curve)
		if len(s.points)+len(s.curve) == 0 {
			continue
		}
		drawn++
		if c.rows {
			names = append(names, plot.Tick{Value: float64(-drawn), Label: shorten(s.name)})
			s.addRow(p, float64(-drawn))
		} else {
			legend.Add(shorten(s.name), c.add(p, s)...)
		}
	}
	if drawn == 0 {
		return nil, nil
	}
	width, height, below := vg.Length(plotWidth), vg.Length(plotHeight), vg.Length(legendRow*drawn+6)
	if c.rows {
		width, height, below = rowsWidth, vg.Length(rowHeight*drawn+56), 0
		p.Y.Tick.Marker, p.Y.Min, p.Y.Max = names, float64(-drawn)-0.5, -0.5
	}
	if c.logX {
		setLogarithmic(&p.X)
	} else {
		p.X.Tick.Marker = plot.TickerFunc(wholeTicks)
	}
	if c.logY {
		setLogarithmic(&p.Y)
	} else if !c.rows {
		p.Y.Min, p.Y.Tick.Marker = 0, plot.TickerFunc(wholeTicks)
	}

	svg := vgsvg.New(width, height+below)
	canvas := draw.New(svg)
	canvas.FillPolygon(color.White, []vg.Point{{}, {X: width}, {X: width, Y: height + below}, {Y: height + below}})
	// The library reserves room for this label by the axis's arithmetic middle, which squeezes a logarithmic plot.
	label := p.Y.Label.TextStyle
	label.Rotation, label.YAlign = math.Pi/2, plottext.YTop
	canvas.FillText(label, vg.Point{X: 2, Y: below + height/2 + 12}, c.y)
	p.Draw(draw.Crop(canvas, 18, -12, below+4, -8))
	legend.Draw(draw.Crop(canvas, 0, 0, 0, -height))
	var out bytes.Buffer
	_, err := svg.WriteTo(&out)
	// Few readers have Liberation Sans, but Arial has its measures.
	return bytes.ReplaceAll(out.Bytes(), []byte(`"font-family:Liberation Sans;`), []byte(`"font-family:Liberation Sans,Arial,sans-serif;`)), err
}

func (c chart) newPlot() *plot.Plot {
	p := plot.New()
	p.X.Label.Text = c.x
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		setFont(&axis.Label.TextStyle)
		setFont(&axis.Tick.Label)
		axis.Label.Padding, axis.Tick.Length = 4, 4
	}
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = color.Gray{0xdd}, color.Gray{0xdd}
	p.Add(lines)
	return p
}

func setFont(style *plottext.Style) { style.Font.Variant, style.Font.Size = "Sans", 10 }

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

// styles uses Okabe and Ito's colours, which colour-blind readers can tell apart.
func (s series) styles() (draw.LineStyle, draw.GlyphStyle) {
	colours := [...]color.RGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
		{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x33, 0x33, 0x33, 0xff},
	}
	shapes := [...]draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
	colour := colours[s.style%len(colours)]
	return draw.LineStyle{Color: colour, Width: 1.3, Dashes: plotutil.Dashes(s.style / len(colours))},
		draw.GlyphStyle{Color: colour, Radius: 2.2, Shape: shapes[s.style%len(shapes)]}
}

// add draws a series, and returns its sample for the legend.
func (c chart) add(p *plot.Plot, s series) []plot.Thumbnailer {
	lineStyle, glyphStyle := s.styles()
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
	p.Add(markers)
	return []plot.Thumbnailer{line, markers}
}

func (s series) addRow(p *plot.Plot, y float64) {
	lineStyle, glyphStyle := s.styles()
	lineStyle.Dashes, glyphStyle.Radius = nil, 3.5
	value := s.points[0].y
	if low, high, known := whisker(value); known {
		p.Add(&plotter.Line{XYs: plotter.XYs{{X: low, Y: y}, {X: high, Y: y}}, LineStyle: lineStyle})
	}
	p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: value.Value, Y: y}}, GlyphStyle: glyphStyle})
	for _, reference := range s.curve {
		p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: reference.y.Value, Y: y}}, GlyphStyle: draw.GlyphStyle{Color: color.Black, Radius: 7, Shape: draw.CrossGlyph{}}})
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

// setLogarithmic widens an axis to whole powers of ten, and labels at most eight.
func setLogarithmic(axis *plot.Axis) {
	least := int(math.Floor(math.Log10(axis.Min)))
	most := max(least+1, int(math.Ceil(math.Log10(axis.Max)-1e-9)))
	var ticks plot.ConstantTicks
	for power := most; power >= least; power -= (most-least)/8 + 1 {
		label := fmt.Sprintf("1e%d", power)
		if least >= -2 && most <= 5 {
			label = strconv.FormatFloat(math.Pow10(power), 'f', -1, 64)
		}
		ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: label})
	}
	axis.Scale, axis.Tick.Marker, axis.Min, axis.Max = plot.LogScale{}, ticks, math.Pow10(least), math.Pow10(most)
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
