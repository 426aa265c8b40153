package render

import (
	"github.com/dustin/go-humanize/english"

	"fmt"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// subtitle says in one sentence what was studied.
func subtitle(f *findings.Study) string {
	goal := text.Goal(f.Game.Goal)
	if f.Game.Has(rules.OpenCells | rules.AlikeTiles) {
		goal = f.Game.ShowGoal()
	}
	line := fmt.Sprintf("%s %s of size %s from %s, for the goal %s.", whole(f.Count).Text, english.PluralWord(f.Count, "board", ""), f.Size, text.Printable(f.Source), goal)
	if f.Stated != "" {
		line += " Rules: " + text.Printable(f.Stated) + "."
	}
	if f.Game.Has(rules.Costs) {
		var costs []string
		for tile := 1; tile < f.Game.Goal.Size().Cells(); tile++ {
			costs = append(costs, rules.Exact(f.Game.Cost(tile), f.Game.Scale))
		}
		line += " The tiles' costs are " + strings.Join(costs, ", ") + "."
	}
	if f.Seed != nil && !f.Exhaustive {
		line += fmt.Sprintf(" Seed %d.", *f.Seed)
	}
	if f.Length.Known() {
		line += " Mean optimal length " + estimate(f.Length, decimals(2)).String() + "."
	}
	return line
}

// dominantShare is the share of all nodes from which one board is said to rule a mean.
const dominantShare = 0.2

// caveats lists what a reader must know before trusting the figures of effort.
func caveats(f *findings.Study) (lines []string) {
	for _, h := range f.Rows {
		if h.Limited > 0 {
			lines = append(lines, fmt.Sprintf("* %s hit a limit on %s. Its figures cover only the boards that it solved, which are the easier ones; over all that it searched, the mean is at least %s nodes.",
				h.Name, text.Plural(h.Limited, "board"), amount(h.AtLeast)))
		}
		if h.Searched < f.Count {
			lines = append(lines, fmt.Sprintf("%s was searched on only %s of the boards.", h.Name, whole(h.Searched).Text))
		}
		share := float64(h.Most) / (h.Generated.Value * float64(h.Solved))
		if h.Solved > 1 && h.Limited == 0 && share > dominantShare && !f.Exhaustive {
			lines = append(lines, fmt.Sprintf("One board makes %.0f%% of the nodes of %s, so even the interval of its mean may lie too low. The median is surer.", 100*share, h.Name))
		}
	}
	if f.Lengths < f.Count {
		lines = append(lines, fmt.Sprintf("The optimal length of %s is unknown. The mean optimal length, the errors and the excess leave those out.", text.Plural(f.Count-f.Lengths, "board")))
	}
	lines = append(lines, f.Notes...)
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	return lines
}

// example is a violation, told in a sentence.
type example struct {
	Board, Text string
}

func examples(f *findings.Study) (list []example) {
	for _, h := range distinct(f) {
		name := text.Printable(h.Name)
		if h.Overestimates() {
			v := h.Admissibility
			list = append(list, example{v.Example.Board, fmt.Sprintf("%s is not admissible: h is %v at this board, whose optimal length is %v. Share of the study's boards that it overestimates: %v.",
				name, v.Example.H, v.Example.Length, estimate(v.Share, percent))})
		}
		if h.Consistency != nil && h.Consistency.Found > 0 {
			v := h.Consistency
			list = append(list, example{v.Example.Board, fmt.Sprintf("%s is not consistent: the blank's move %s takes h from %v to %v at this board. Share of the study's boards with such a move: %v.",
				name, v.Example.Move, v.Example.H, v.Example.NextH, estimate(v.Share, percent))})
		}
	}
	return list
}
