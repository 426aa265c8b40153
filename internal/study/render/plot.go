package render

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"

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
	// rows draws each series, which has one point, as a named row with its value along a logarithmic x.
	rows bool
	// floating fits both axes closely to the points.
	floating bool
	// zeroX, if set, is the place on a logarithmic x axis that stands for 0.
	zeroX float64
	// width is 0 for the usual one.
	width  vg.Length
	series []series
}

type series struct {
	// remark follows the name in brackets, and is never shortened.
	name, remark string
	style        int
	// rings draws a ring round each point, and no interval.
	rings  bool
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

func (s *series) add(x float64, y stats.Estimate) { s.points = append(s.points, point{x, y}) }

// A plot is as wide as a phone, so that its labels are of their own size there.
const (
	plotWidth, plotHeight = 350, 250
	fontSize              = 12
	rowHeight, legendRow  = 38, 15
	// longestName is the number of characters of a name that a plot has room for.
	longestName = 48
)

// svgFonts also marks an SVG file as a study's. Few readers have Liberation Sans, but Arial has its measures.
const svgFonts = `"font-family:Liberation Sans,Arial,sans-serif;`

func (c chart) svg(t theme) []byte {
	page := vgsvg.New(c.size())
	c.draw(t, draw.New(page))
	var file bytes.Buffer
	_, _ = page.WriteTo(&file) // a buffer cannot fail
	return bytes.ReplaceAll(file.Bytes(), []byte(`"font-family:Liberation Sans;`), []byte(svgFonts))
}

func (c chart) writeSVG(w io.Writer) error {
	_, err := w.Write(c.svg(light))
	return err
}

// visible drops the points that an axis cannot show, and then the series that have none.
func (c chart) visible() chart {
	hidden := func(p point) bool {
		return !p.y.Known() || (c.logY || c.rows) && p.y.Value <= 0 || c.logX && p.x <= 0
	}
	for i := range c.series {
		s := &c.series[i]
		s.points, s.curve = slices.DeleteFunc(s.points, hidden), slices.DeleteFunc(s.curve, hidden)
	}
	c.series = slices.DeleteFunc(c.series, func(s series) bool { return len(s.points)+len(s.curve) == 0 })
	return c
}

// size includes the legend, which lies below the plot.
func (c chart) size() (width, height vg.Length) {
	if c.rows {
		return cmp.Or(c.width, plotWidth), vg.Length(rowHeight*len(c.series) + 60)
	}
	return plotWidth, vg.Length(plotHeight + legendRow*len(c.series) + 8)
}

// draw takes a chart that is visible, and has a series.
func (c chart) draw(t theme, canvas draw.Canvas) {
	width, height := c.size()
	canvas.FillPolygon(t.paper, []vg.Point{{}, {X: width}, {X: width, Y: height}, {Y: height}})
	if c.rows {
		c.drawRows(t, canvas)
		return
	}
	p, legend := c.newPlot(t), plot.NewLegend()
	legend.Left, legend.Top, legend.XOffs, legend.Padding = true, true, 18, 3
	t.setFont(&legend.TextStyle)
	for _, s := range c.series {
		legend.Add(s.title(), c.add(p, t, s)...)
	}
	c.setAxes(p)
	// The library reserves room for this label by the axis's arithmetic middle, which squeezes a logarithmic plot.
	label := p.Y.Label.TextStyle
	label.Rotation, label.YAlign = math.Pi/2, plottext.YTop
	canvas.FillText(label, vg.Point{X: 2, Y: height - plotHeight/2 + 12}, c.y)
	p.Draw(draw.Crop(canvas, 22, -8, height-plotHeight+6, -8))
	legend.Draw(draw.Crop(canvas, 0, 0, 0, -plotHeight))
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

// drawRows writes each name above its row, where it has the plot's whole width and no axis to run into.
func (c chart) drawRows(t theme, canvas draw.Canvas) {
	p := c.newPlot(t)
	for i, s := range c.series {
		lineStyle, glyphStyle := s.styles(t)
		lineStyle.Dashes, glyphStyle.Radius = nil, 3.5
		value, y := s.points[0].y, float64(-1-i)
		if value.HasInterval() {
			p.Add(&plotter.Line{XYs: plotter.XYs{{X: visibleLow(value), Y: y}, {X: value.High, Y: y}}, LineStyle: lineStyle})
		}
		p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: value.Value, Y: y}}, GlyphStyle: glyphStyle})
		for _, reference := range s.curve {
			p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: reference.y.Value, Y: y}}, GlyphStyle: draw.GlyphStyle{Color: t.ink, Radius: 7, Shape: draw.CrossGlyph{}}})
		}
	}
	setLogarithmic(&p.X)
	for i, s := range c.series {
		p.Add(t.labels(plotter.XYs{{X: p.X.Min, Y: float64(-1 - i)}}, []string{s.title()}, vg.Point{X: 3, Y: 10}))
	}
	p.HideY()
	p.Y.Min, p.Y.Max = float64(-len(c.series))-0.3, -0.3
	// The library makes no room on the left for the first label of the axis.
	ticks := p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max)
	p.Draw(draw.Crop(canvas, p.X.Tick.Label.Width(ticks[len(ticks)-1].Label)/2+6, -8, 6, -8))
}

func (t theme) labels(places plotter.XYs, texts []string, offset vg.Point) *plotter.Labels {
	style := plottext.Style{Font: plot.DefaultFont, Handler: plot.DefaultTextHandler}
	t.setFont(&style)
	return &plotter.Labels{XYs: places, Labels: texts, TextStyle: slices.Repeat([]plottext.Style{style}, len(texts)), Offset: offset}
}

func (t theme) setFont(style *plottext.Style) {
	style.Font.Variant, style.Font.Size, style.Color = "Sans", fontSize, t.ink
}

func (s series) title() string {
	remark := ""
	if s.remark != "" {
		remark = " (" + s.remark + ")"
	}
	letters, room := []rune(text.Printable(s.name)), longestName-len(remark)
	if len(letters) > room {
		return string(letters[:room/2]) + "…" + string(letters[len(letters)-room/2:]) + remark
	}
	return string(letters) + remark
}

func (s series) styles(t theme) (draw.LineStyle, draw.GlyphStyle) {
	if s.rings {
		return draw.LineStyle{Color: t.ink, Width: 0.6, Dashes: []vg.Length{2, 2}}, draw.GlyphStyle{Color: t.ink, Radius: 5.5, Shape: draw.RingGlyph{}}
	}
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
		if at.y.HasInterval() && !s.rings {
			p.Add(&plotter.Line{XYs: plotter.XYs{{X: at.x, Y: visibleLow(at.y)}, {X: at.x, Y: at.y.High}}, LineStyle: lineStyle})
		}
	}
	if len(s.points) == 1 {
		glyphStyle.Radius = max(glyphStyle.Radius, 3)
	}
	markers := &plotter.Scatter{XYs: coordinates(s.points), GlyphStyle: glyphStyle}
	p.Add(markers)
	if len(s.labels) > 0 {
		p.Add(t.labels(markers.XYs, s.labels, vg.Point{X: 4, Y: 5}))
	}
	return []plot.Thumbnailer{line, markers}
}

// visibleLow cuts an interval that reaches 0, which a logarithmic axis lacks.
func visibleLow(e stats.Estimate) float64 { return max(e.Low, e.Value/20) }

func coordinates(points []point) plotter.XYs {
	xys := make(plotter.XYs, len(points))
	for i, p := range points {
		xys[i] = plotter.XY{X: p.x, Y: p.y.Value}
	}
	return xys
}
