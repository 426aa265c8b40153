package search_test

import (
	"context"
	"fmt"
	"log"

	"taquin/data"
	"taquin/puzzle"
	"taquin/search"
)

func Example() {
	board, err := data.Parse("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", data.Options{})
	if err != nil {
		log.Fatal(err)
	}
	goal, _ := puzzle.Goal("last", board.Size())

	solver := search.NewSolver(search.Config{})
	result, err := solver.Solve(context.Background(), board, goal, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, len(result.Moves), result.Optimal)
	// Output: solved 52 true
}

func ExampleOptions() {
	board, _ := data.Parse("2 8 3/1 6 4/7 0 5", data.Options{})
	goal, _ := puzzle.Goal("snail", board.Size())

	options := search.Options{Algorithm: search.AStar, Heuristic: search.Manhattan}
	result, err := search.NewSolver(search.Config{}).Solve(context.Background(), board, goal, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Moves, "after", result.Expanded, "expansions")
	// Output: UULDR after 5 expansions
}

func ExampleLimits() {
	board, _ := data.Parse("8 6 7/2 5 4/3 0 1", data.Options{})
	goal, _ := puzzle.Goal("last", board.Size())

	options := search.Options{Limits: search.Limits{MaxDepth: 29}}
	result, err := search.NewSolver(search.Config{}).Solve(context.Background(), board, goal, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.LowerBound)
	// Output: limit 31
}
