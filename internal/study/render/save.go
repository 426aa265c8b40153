package render

import (
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"taquin/internal/study/findings"
	"taquin/internal/wholefile"
)

const pageName = "report.html"

// PagePath returns the file that a reader should open.
func PagePath(dir string) string { return filepath.Join(dir, pageName) }

// Save writes all of a study's files into a folder, each whole or not at all.
func Save(dir string, f *findings.Findings) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	write := func(name string, contents func(io.Writer, *findings.Findings) error) error {
		return wholefile.Write(filepath.Join(dir, name), func(w io.Writer) error { return contents(w, f) })
	}
	if err := errors.Join(write("runs.csv", writeRuns), write("summary.json", writeJSON), write("table.tex", writeLaTeX)); err != nil {
		return err
	}
	images := map[string]*image{}
	for name, c := range charts(f) {
		var err error
		if images[name], err = savePlot(filepath.Join(dir, name+".svg"), c); err != nil {
			return err
		}
	}
	return write(pageName, func(w io.Writer, f *findings.Findings) error { return writePage(w, f, images) })
}

// image is a plot in both themes. As an image, nothing in it can act on the page.
type image struct {
	Light template.URL
	Dark  template.Srcset
}

// savePlot returns nil for a plot that has nothing to show.
func savePlot(path string, c chart) (*image, error) {
	onLight, err := c.render(light)
	if err != nil {
		return nil, err
	}
	if onLight == nil {
		// An earlier study's plot would pass for this one's.
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		return nil, nil
	}
	onDark, err := c.render(dark)
	address := func(svg []byte) string {
		return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
	}
	return &image{template.URL(address(onLight)), template.Srcset(address(onDark))}, errors.Join(err, wholefile.WriteBytes(path, onLight))
}

func writeJSON(w io.Writer, f *findings.Findings) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(f)
}

//go:embed report.html
var pageTemplate string

func writePage(w io.Writer, f *findings.Findings, images map[string]*image) error {
	page, err := template.New("page").Funcs(template.FuncMap{"split": strings.Split}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Findings": f, "Subtitle": subtitle(f), "Conclusion": conclude(f), "Caveats": caveats(f), "Examples": examples(f), "Images": images,
		"Main": mainTable(f), "Lengths": lengthTable(f), "Quality": qualityTable(f), "Effort": effortTable(f), "Dominance": dominanceTable(f),
		"Ratios": ratioTable(f), "Prediction": predictionTable(f), "Setup": setupTable(f),
	})
}
