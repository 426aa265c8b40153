package render

import (
	"encoding/csv"
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
	"taquin/search"
)

// hostile would act in HTML, SVG, LaTeX, a spreadsheet and a terminal.
const hostile = "=1+1<script>\"&\\input{x}$_%^~#\x1b\n]]>"

func saved(t *testing.T) (read func(name string) string) {
	goal := testutil.Goal(t, "last", 3, 3)
	s := &findings.Study{Game: rules.Usual(goal), Source: hostile, Notes: []string{hostile}}
	for _, name := range []string{hostile, "[other" + hostile + " é ε≤2 模型 🙂"} {
		row := &findings.Row{Setup: findings.Setup{Heuristic: name, Name: name, Settings: hostile}, Admissibility: new(findings.Violations)}
		row.Admissibility.CheckBound(goal, findings.CostOf(1, 1), findings.CostOf(0, 1))
		for i, status := range []search.Status{search.StatusSolved, search.StatusSolved, search.StatusLimit} {
			row.Runs = append(row.Runs, findings.Run{Status: status, H0: findings.CostOf(i, 1), Length: findings.CostOf(4, 1), Generated: uint64(1e4 + i), Seconds: 1})
		}
		s.Rows = append(s.Rows, row)
	}
	for range 3 {
		s.Boards = append(s.Boards, findings.Board{ID: hostile, Board: goal, Proven: findings.CostOf(4, 1)})
	}
	s.Summarize()
	dir := t.TempDir()
	if err := Save(dir, s); err != nil {
		t.Fatal(err)
	}
	return func(name string) string {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
}

func TestNamesStayText(t *testing.T) {
	read := saved(t)
	if page := read("report.html"); strings.Contains(page, "<script") || strings.Contains(page, "\x1b") || !strings.Contains(page, "&lt;script&gt;") {
		t.Error("report.html lets a name act, or lacks it")
	}

	for _, name := range []string{"nodes.svg", "values.svg", "errors.svg", "solved.svg"} {
		decoder, text := xml.NewDecoder(strings.NewReader(read(name))), ""
		for token, err := decoder.Token(); err != io.EOF; token, err = decoder.Token() {
			if element, is := token.(xml.StartElement); err != nil || is && element.Name.Local == "script" {
				t.Fatalf("%s: %v, %v", name, token, err)
			} else if data, is := token.(xml.CharData); is {
				text += string(data)
			}
		}
		if !strings.Contains(text, `=1+1<script>"&`) {
			t.Errorf("%s lacks the name", name)
		}
	}

	latex := strings.NewReplacer(`\penalty500{}`, "", `\raggedright `, "").Replace(read("table.tex"))
	const escaped = `=1+1\textless{}script\textgreater{}\texttt{"}\&\textbackslash{}input\{x\}\$\_\%\textasciicircum{}\textasciitilde{}\#`
	if strings.Contains(latex, `\input`) || strings.Contains(latex, "\n[") || !strings.Contains(latex, "\n"+escaped) {
		t.Errorf("table.tex:\n%s", latex)
	}

	rows, err := csv.NewReader(strings.NewReader(read("runs.csv"))).ReadAll()
	if err != nil || len(rows) != 7 || !strings.HasPrefix(rows[1][0], "'=1+1<") || !strings.HasPrefix(rows[1][1], "'=1+1<") {
		t.Errorf("runs.csv: %q, %v", rows, err)
	}
}

func TestTheTableCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("skipped: pdflatex is absent")
	}
	document := `\documentclass{article}\begin{document}` + "\n" + saved(t)("table.tex") + `\end{document}`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(document), 0o666); err != nil {
		t.Fatal(err)
	}
	// The draft mode needs no outlines of the fonts.
	latex := exec.Command("pdflatex", "-halt-on-error", "-no-shell-escape", "-draftmode", "paper.tex")
	latex.Dir = dir
	if log, err := latex.CombinedOutput(); err != nil || strings.Contains(string(log), "Overfull") {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestThePageNeedsNoOtherFile(t *testing.T) {
	page := saved(t)("report.html")
	images, links := strings.Count(page, `src="data:image/svg`), strings.Count(page, `href="#`)
	if dark := strings.Count(page, `srcset="data:image/svg&#43;xml;base64,`); dark != images {
		t.Errorf("%d of %d plots have a dark twin", dark, images)
	}
	if images == 0 || images != strings.Count(page, "src=") || links != strings.Count(page, "href=") || strings.Contains(page, "url(") {
		t.Error("the page refers to something outside it")
	}
}

func TestAPDFPlotHoldsItsLabels(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("skipped: pdftotext is absent")
	}
	// It leaves out what lies off the page, such as a clipped label.
	reader := exec.Command("pdftotext", "-", "-")
	reader.Stdin = strings.NewReader(saved(t)("nodes.pdf"))
	text, err := reader.CombinedOutput()
	for _, label := range []string{"mean nodes generated", "\n10000\n", "é ε≤2 ?? ?", "(2 of 3 boards)"} {
		if err != nil || !strings.Contains(string(text), label) {
			t.Errorf("%q is missing: %v\n%s", label, err, text)
		}
	}
}
