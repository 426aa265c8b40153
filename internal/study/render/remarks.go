package render

import (
	"fmt"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
	"taquin/internal/text"
)

func goalOf(s *findings.Study) string {
	if s.Rules().Has(rules.OpenCells | rules.AlikeTiles) {
		return s.Game.ShowGoal()
	}
	return text.Goal(s.Goal)
}

// subtitle says in one sentence what was studied.
func subtitle(f *findings.Findings) string {
	boards := "boards"
	if f.Boards == 1 {
		boards = "board"
	}
	line := fmt.Sprintf("%s %s of size %s from %s, for the goal %s.", whole(f.Boards).Text, boards, f.Size, text.Printable(f.Source), goalOf(f.Study))
	if f.Study.Stated != "" {
		line += " Rules: " + text.Printable(f.Study.Stated) + "."
	}
	if game := f.Study.Rules(); game.Has(rules.Costs) {
		var costs []string
		for tile := 1; tile < game.Goal.Size().Cells(); tile++ {
			costs = append(costs, rules.Exact(game.Cost(tile), game.Scale))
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
func caveats(f *findings.Findings) (lines []string) {
	for _, h := range f.Heuristics {
		if h.Limited > 0 {
			lines = append(lines, fmt.Sprintf("* %s hit a limit on %s. Its figures cover only the boards that it solved, which are the easier ones; over all that it searched, the mean is at least %s nodes.",
				h.Name, text.Plural(h.Limited, "board"), amount(h.AtLeast)))
		}
		if h.Searched < f.Boards {
			lines = append(lines, fmt.Sprintf("%s was searched on only %s of the boards.", h.Name, whole(h.Searched).Text))
		}
		share := float64(h.Most) / (h.Generated.Value * float64(h.Solved))
		if h.Solved > 1 && h.Limited == 0 && share > dominantShare && !f.Exhaustive {
			lines = append(lines, fmt.Sprintf("One board makes %.0f%% of the nodes of %s, so even the interval of its mean may lie too low. The median is surer.", 100*share, h.Name))
		}
	}
	if f.Lengths < f.Boards {
		lines = append(lines, fmt.Sprintf("The optimal length of %s is unknown. The mean optimal length, the errors and the excess leave those out.", text.Plural(f.Boards-f.Lengths, "board")))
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

func examples(f *findings.Findings) (list []example) {
	for _, h := range distinct(f) {
		name := text.Printable(h.Name)
		if v := h.Admissibility; v != nil && v.Example != nil {
			list = append(list, example{v.Example.Board, fmt.Sprintf("%s is not admissible: h is %v at this board, whose optimal length is %v. Share of the study's boards that it overestimates: %v.",
				name, v.Example.H, v.Example.Length, estimate(v.Share, percent))})
		}
		if v := h.Consistency; v != nil && v.Example != nil {
			list = append(list, example{v.Example.Board, fmt.Sprintf("%s is not consistent: the blank's move %s takes h from %v to %v at this board. Share of the study's boards with such a move: %v.",
				name, v.Example.Move, v.Example.H, v.Example.NextH, estimate(v.Share, percent))})
		}
	}
	return list
}
