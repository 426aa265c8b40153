// Package engine is the contract between the solver and its algorithms: what an
// algorithm says of itself, the [Task] that it is given and the [Result] that it
// fills in. Package catalog lists the algorithms.
package engine

import "taquin/internal/grid/rules"

// Algorithm is the one entry for an algorithm. Help, validation, comparisons,
// traces and the page all read it.
type Algorithm struct {
	// Name is what users type, and Title what a menu shows.
	Name, Title string
	// Optimal says that it proves its answer optimal, given an admissible heuristic and no weight.
	Optimal bool
	// Takes are the settings that have an effect on it.
	Takes Setting
	// SomeRules are the rules that it takes if it does not take all [Rules].
	SomeRules rules.Kind
	// Backward says that it also searches from the goal, which must then be one board.
	Backward bool
	// Anytime says that its limits are a budget, and that it has an answer whenever they or a deadline end it.
	// It takes a [BareProblem] of any size, and no heuristic.
	Anytime bool
	// OwnMoves says that a [BareProblem] is enough for it, which takes less time to make than an easy search.
	OwnMoves bool
	// Tuned says that it reads the tables itself, and so is several times faster for each node.
	Tuned bool
	// NeedsConsistency says that its proof takes more than an admissible heuristic.
	NeedsConsistency bool
	// Open describes its waiting nodes, if it takes [Trace].
	Open OpenList
	// Run returns nil once it has set the result's Moves, and an error that [IsLimit] if it
	// stopped short.
	Run func(*Task, *Result) error
}

// Refused returns those of some rules that the algorithm does not take.
func (a *Algorithm) Refused(kind rules.Kind) rules.Kind {
	if a.Takes.Has(Rules) {
		return 0
	}
	return kind &^ a.SomeRules
}

// Setting is a set of things that a user can ask of a search.
type Setting uint32

// The settings.
const (
	Heuristic    Setting = 1 << iota // a heuristic of the user's choice
	Partition                        // a choice of tables, and of their kind
	Mirror                           // a choice of the mirrored lookup
	Weight                           // a factor for h
	Pruning                          // a choice of the automaton
	Order                            // the order of the moves
	Memory                           // a limit on stored nodes
	Trace                            // a report of each expansion
	AllSolutions                     // a list of the optimal solutions
	Fallback                         // a quick answer at a limit
	Checkpoint                       // saving and resuming
	Batch                            // several expansions for one call of the heuristic
	Width                            // the nodes kept at each depth
	Rules                            // rules other than the usual ones
	Pathmax                          // bidirectional pathmax

	// Informed is what comes with a heuristic of the user's choice.
	Informed = Heuristic | Partition | Mirror
)

// Has reports whether s includes all of other.
func (s Setting) Has(other Setting) bool { return s&other == other }

// OpenList says how an algorithm keeps the nodes that wait.
type OpenList struct {
	// By is the value that it goes by: "g", "h" or "f".
	By string
	// Queue says that it takes the least of all. Otherwise it takes the newest.
	Queue bool
	// Closed says that it remembers boards, so that none is in its lists twice.
	Closed bool
}
