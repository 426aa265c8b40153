package render

import (
	"cmp"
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

const (
	pageName    = "report.html"
	runsName    = "runs.csv"
	summaryName = "summary.json"
	tableName   = "table.tex"
)

// PagePath returns the file that a reader should open.
func PagePath(dir string) string { return filepath.Join(dir, pageName) }

// Save writes all of a study's files into a folder that [Claim] has made, each whole or not at all.
func Save(dir string, f *findings.Study) error {
	// A file may have come during a long study.
	if err := Check(dir, new(wholefile.Guard)); err != nil {
		return err
	}
	write := func(name string, contents func(io.Writer, *findings.Study) error) error {
		return wholefile.Write(filepath.Join(dir, name), func(w io.Writer) error { return contents(w, f) })
	}
	if err := errors.Join(write(runsName, writeRuns), write(summaryName, writeJSON), write(tableName, writeLaTeX)); err != nil {
		return err
	}
	images := map[string]*picture{}
	for name, chartOf := range charts {
		var err error
		images[name], err = savePlot(filepath.Join(dir, name), chartOf(f))
		if err != nil {
			return err
		}
	}
	return write(pageName, func(w io.Writer, f *findings.Study) error { return writePage(w, f, images) })
}

// picture is a plot in both themes. As an image, nothing in it can act on the page.
type picture struct {
	Light template.URL
	Dark  template.Srcset
}

// savePlot writes a plot's files, whose path lacks its ending. It returns nil if there is nothing to show.
func savePlot(path string, c chart) (*picture, error) {
	onLight, errLight := c.svg(light)
	onDark, errDark := c.svg(dark)
	pdf, errPDF := c.render(light, newPDF)
	if err := cmp.Or(errLight, errDark, errPDF); err != nil {
		return nil, err
	}
	if len(onLight) == 0 {
		// An earlier study's plot would pass for this one's.
		return nil, cmp.Or(remove(path+".svg"), remove(path+".pdf"))
	}
	address := func(svg []byte) string {
		return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
	}
	return &picture{template.URL(address(onLight)), template.Srcset(address(onDark))},
		cmp.Or(wholefile.WriteBytes(path+".svg", onLight), wholefile.WriteBytes(path+".pdf", pdf))
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func writeJSON(w io.Writer, f *findings.Study) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(f)
}

//go:embed report.html
var pageTemplate string

func writePage(w io.Writer, f *findings.Study, images map[string]*picture) error {
	page, err := template.New("page").Funcs(template.FuncMap{"split": strings.Split}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Study": f, "Subtitle": subtitle(f), "Conclusion": conclude(f), "Caveats": caveats(f), "Examples": examples(f), "Images": images,
		"Main": mainTable(f), "Lengths": lengthTable(f), "Quality": qualityTable(f), "Effort": effortTable(f), "Dominance": dominanceTable(f),
		"Ratios": ratioTable(f), "Prediction": predictionTable(f), "Setup": setupTable(f),
	})
}
