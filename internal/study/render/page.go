package render

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"taquin/internal/study/findings"
)

//go:embed report.html
var pageTemplate string

// picture is a plot in both themes. As an image, nothing in it can act on the page.
type picture struct {
	Light template.URL
	Dark  template.Srcset
}

func writePage(w io.Writer, f *findings.Study) error {
	page, err := template.New("page").Funcs(template.FuncMap{"split": strings.Split}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	address := func(svg []byte) string { return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg) }
	images := map[string]*picture{}
	for name, chartOf := range charts {
		c := chartOf(f).visible()
		if len(c.series) > 0 {
			images[name] = &picture{template.URL(address(c.svg(light))), template.Srcset(address(c.svg(dark)))}
		}
	}
	return page.Execute(w, map[string]any{
		"Study": f, "Subtitle": subtitle(f), "Conclusion": conclude(f), "Caveats": caveats(f), "Examples": examples(f), "Images": images,
		"Main": mainTable(f), "Lengths": lengthTable(f), "Quality": qualityTable(f), "Effort": effortTable(f), "Dominance": dominanceTable(f),
		"Ratios": ratioTable(f), "Prediction": predictionTable(f), "Setup": setupTable(f),
	})
}
