package study_test

import (
	"context"
	"fmt"
	"log"

	"taquin/puzzle"
	"taquin/search"
	"taquin/study"
)

// A program's own heuristics go through the same searches and checks as the built-in ones.
func Example() {
	goal, err := puzzle.Goal("last", puzzle.Size{Width: 3, Height: 3})
	if err != nil {
		log.Fatal(err)
	}
	home := goal.Positions()
	// A tile needs a move if it is out of its row, and another if it is out of its column.
	outOfLine := func(tiles []uint8) (moves int) {
		for cell, tile := range tiles {
			if tile != 0 && cell/3 != home[tile]/3 {
				moves++
			}
			if tile != 0 && cell%3 != home[tile]%3 {
				moves++
			}
		}
		return moves
	}
	doubled := func(tiles []uint8) int { return 2 * outOfLine(tiles) }

	summaries, err := study.Run(context.Background(), study.Config{
		Goal: goal, Count: 100, Seed: 1, // Out: "results" would write the report too
		Heuristics: []study.Heuristic{
			{Options: search.Options{Heuristic: search.Manhattan}},
			{Options: search.Options{Custom: &search.CustomHeuristic{Name: "out-of-line", Estimate: outOfLine}}},
			{Options: search.Options{Custom: &search.CustomHeuristic{Name: "doubled", Estimate: doubled}}},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range summaries {
		fmt.Printf("%s: h %.1f, %.0f nodes (%.0f to %.0f), overestimates: %t\n",
			s.Name, s.H0.Value, s.Generated.Value, s.Generated.Low, s.Generated.High, s.Overestimates > 0)
	}
	// Output:
	// manhattan: h 14.1, 2531 nodes (2018 to 3257), overestimates: false
	// out-of-line: h 10.8, 16982 nodes (13419 to 22088), overestimates: false
	// doubled: h 21.6, 7979 nodes (6519 to 9849), overestimates: true
}
