// Published sets the study that docs/study.md gives beside the figures of Korf and
// Felner (2002) and of Felner, Korf and Hanan (2004). It prints that page's table
// and writes its plot.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/dustin/go-humanize"

	"taquin/internal/stats"
	"taquin/internal/study/render"
	"taquin/internal/wholefile"
)

type row struct {
	title    string
	h, nodes float64
}

// published has the means over the papers' 1,000 boards, by the study's names.
var published = map[string]row{
	"manhattan":         {"Manhattan", 36.94, 401_189_630},
	"pdb:5-5-5":         {"5-5-5", 41.56, 3_090_405},
	"pdb:6-6-3":         {"6-6-3", 42.92, 617_555},
	"pdb:7-8:no-mirror": {"7-8", 44.75, 136_289},
	"pdb:7-8":           {"7-8, mirrored", 45.63, 36_710},
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: published summary.json plot.svg")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(summaryPath, plotPath string) error {
	text, err := os.ReadFile(summaryPath)
	if err != nil {
		return err
	}
	var summary struct {
		Heuristics []struct {
			Heuristic string
			Solved    int
			H0        struct{ Mean stats.Estimate }
			Generated stats.Estimate
		}
	}
	if err := json.Unmarshal(text, &summary); err != nil {
		return fmt.Errorf("%s: %w", summaryPath, err)
	}
	count := func(x float64) string { return humanize.Commaf(math.Round(x)) }
	fmt.Println("| Heuristic | Published h | Our h | Published nodes | Our nodes | Boards searched |\n| --- | --- | --- | --- | --- | --- |")
	var rows []render.Beside
	for _, ours := range summary.Heuristics {
		theirs, known := published[ours.Heuristic]
		if !known {
			return fmt.Errorf("%s: no figures are published for %q", summaryPath, ours.Heuristic)
		}
		h, nodes := ours.H0.Mean, ours.Generated
		fmt.Printf("| %s | %.2f | %.2f (%.2f to %.2f) | %s | %s (%s to %s) | %s |\n", theirs.title, theirs.h, h.Value, h.Low, h.High,
			count(theirs.nodes), count(nodes.Value), count(nodes.Low), count(nodes.High), count(float64(ours.Solved)))
		rows = append(rows, render.Beside{Name: theirs.title, Measured: nodes, Reference: theirs.nodes})
	}
	svg := render.PlotBeside("mean nodes generated: ours with its 95% interval, and the published figure as a cross", rows)
	return wholefile.WriteBytes(plotPath, svg)
}
