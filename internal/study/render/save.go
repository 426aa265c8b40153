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
	images := map[string]template.URL{}
	for name, c := range charts(f) {
		path := filepath.Join(dir, name+".svg")
		svg, err := c.render()
		if err == nil && svg != nil {
			// As an image, nothing in a plot can act on the page.
			images[name] = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
			err = wholefile.WriteBytes(path, svg)
		} else if err == nil {
			err = os.Remove(path) // an earlier study's plot would pass for this one's
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return write(pageName, func(w io.Writer, f *findings.Findings) error { return writePage(w, f, images) })
}

func writeJSON(w io.Writer, f *findings.Findings) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(f)
}

//go:embed report.html
var pageTemplate string

func writePage(w io.Writer, f *findings.Findings, images map[string]template.URL) error {
	page, err := template.New("page").Funcs(template.FuncMap{"split": strings.Split}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Findings": f, "Subtitle": subtitle(f), "Conclusions": conclusions(f), "Caveats": caveats(f), "Examples": examples(f), "Images": images,
		"Main": mainTable(f), "Quality": qualityTable(f), "Effort": effortTable(f), "Dominance": dominanceTable(f),
		"Ratios": ratioTable(f), "Prediction": predictionTable(f), "Setup": setupTable(f),
	})
}
