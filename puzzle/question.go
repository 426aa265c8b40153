package puzzle

// Question is all that an answer depends on: an optimal solution is a cheapest way from Board to Goal under Rules.
type Question struct {
	Board, Goal Board
	Rules       Rules
}
