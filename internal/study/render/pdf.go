package render

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// pdfCanvas is a page to plot on. The plotting library's own garbles text outside
// Latin-1, and panics where it cannot make a temporary folder.
type pdfCanvas struct {
	doc     *fpdf.Fpdf
	height  vg.Length
	hasFont bool
}

// pdfProducer marks a PDF file as a study's.
const pdfProducer = "Taquin study"

func (c chart) writePDF(w io.Writer) error {
	width, height := c.size()
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	doc.SetProducer(pdfProducer, false)
	// The same figures give the same file.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.AddPage()
	c.draw(light, draw.NewCanvas(&pdfCanvas{doc: doc, height: height}, width, height))
	return doc.Output(w)
}

// at turns a point into the document's, whose y grows downwards.
func (c *pdfCanvas) at(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c *pdfCanvas) Push()                        { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                         { c.doc.TransformEnd() }
func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }
func (c *pdfCanvas) Fill(path vg.Path)            { c.draw(path, "F") }
func (c *pdfCanvas) Translate(by vg.Point)        { c.doc.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (c *pdfCanvas) Scale(x, y float64)           { c.doc.TransformScale(100*x, 100*y, 0, c.height.Points()) }

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.doc.GetLineWidth() > 0 { // PDF would draw the thinnest line
		c.draw(path, "D")
	}
}

func (c *pdfCanvas) Rotate(radians float64) {
	c.doc.TransformRotate(radians*180/math.Pi, 0, c.height.Points())
}

func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) { c.doc.SetErrorf("a plot holds no image") }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []float64
	for _, dash := range pattern {
		dashes = append(dashes, dash.Points())
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	rgb := color.RGBAModel.Convert(colour).(color.RGBA)
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(rgb.R), int(rgb.G), int(rgb.B))
	}
}

// draw takes lines, and arcs that are whole circles, which is all that the charts have.
func (c *pdfCanvas) draw(path vg.Path, style string) {
	if len(path) > 1 && path[1].Type == vg.ArcComp {
		x, y := c.at(path[1].Pos)
		c.doc.Circle(x, y, path[1].Radius.Points(), style)
		return
	}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.at(part.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.at(part.Pos))
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

// FillString embeds the letters that are used. A plot has one font.
func (c *pdfCanvas) FillString(face font.Face, p vg.Point, text string) {
	if !c.hasFont {
		var source bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &source)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(face.Name(), "", source.Bytes())
		c.hasFont = true
	}
	c.doc.SetFont(face.Name(), "", face.Font.Size.Points())
	x, y := c.at(p)
	c.doc.Text(x, y, strings.Map(func(r rune) rune {
		glyph, _ := face.Face.GlyphIndex(nil, r)
		if glyph == 0 || r > math.MaxUint16 {
			return '?'
		}
		return r
	}, text))
}
