package search

import (
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/heuristic"
	"taquin/pdb"
	"taquin/puzzle"
)

// Options choose a search. The zero value is the fastest optimal one, unlimited.
type Options struct {
	// Rules default to the usual ones. What cannot honour them is refused, with [ErrInvalid].
	Rules puzzle.Rules

	// Algorithm defaults to [IDA].
	Algorithm Algorithm
	// Heuristic defaults to [PDB]. Uninformed algorithms ignore it.
	Heuristic Heuristic
	// Custom, if set, replaces Heuristic.
	Custom *CustomHeuristic
	// Supplied are further heuristics, which Heuristic may name as it does the built-in ones.
	Supplied []BatchHeuristic

	// Partition names the tables of [PDB], as pdbgen takes it: "7-8", or
	// "1..7/8..15". If it is empty the solver chooses, by what is stored and by how
	// much work it has been given.
	Partition string
	// Lone says that few boards will follow, so that loading tables takes longer
	// than most searches. If the solver chooses the tables, [IDA] then begins with
	// small ones, and loads larger ones only when its work repays them.
	Lone bool
	// Kind is the kind of those tables.
	Kind pdb.Kind
	// NoMirror turns off the second lookup on the board mirrored in its diagonal.
	NoMirror bool
	// NoPruning makes [IDA] forbid only the move back, not longer duplicate paths.
	NoPruning bool

	// Order is the order in which the four moves are tried. The default is ULRD.
	Order puzzle.Path
	// Weight, if above 1, multiplies h in [IDA], [PlainIDA] and [AStar]. The
	// answer then comes sooner, and is at most Weight times the optimum.
	// For [ARA] it is the first weight, and the default is 3.
	Weight float64
	// Batch is how many nodes [AStar], [Greedy] and [Beam] may expand for one call of
	// the heuristic. The default is 1, and 1,000 for Beam.
	Batch int
	// Width is how many nodes [Beam] keeps at each depth. The default is 1,000.
	Width int
	// MaxSolutions, if above 0, asks for every optimal solution up to that many.
	MaxSolutions int

	Limits Limits
	// Fallback makes a search that reaches a limit, or its context's deadline, return a [Quick] answer too.
	Fallback bool

	// Checkpoint is a file in which [IDA] with [PDB] saves a long search, and
	// from which it resumes. The file is removed when the board is solved.
	Checkpoint string
	// Progress, if set, is called a few times a second during a long search,
	// never concurrently for one board.
	Progress func(Progress)
	// Improved, if set, is told at once of each entry of Result.Improvements.
	Improved func(Improvement)
	// Observe, if set, sees every expansion, in order and on one thread.
	Observe func(Expansion)
}

// Limits end a search early, with [StatusLimit]. Zero means no limit. Its fields are:
//
//	Timeout   time.Duration // without the time spent loading or building tables
//	MaxNodes  uint64        // nodes generated
//	MaxMemory int64         // bytes of stored nodes; by default all searches share half of the free memory
//	MaxDepth  int           // a solution's length, or under other rules its cost
type Limits = engine.Limits

// Heuristic names a built-in estimate of the distance to the goal. Options for
// tables may follow after colons, and "+" takes the greatest of several, as in
// "pdb:7-8:min+walking-distance".
type Heuristic string

// The built-in heuristics.
const (
	PDB             Heuristic = "pdb"
	Misplaced       Heuristic = "misplaced"
	Euclidean       Heuristic = "euclidean"
	Manhattan       Heuristic = "manhattan"
	LinearConflict  Heuristic = "linear-conflict"
	WalkingDistance Heuristic = "walking-distance"
	NoHeuristic     Heuristic = "none"
)

// Heuristics lists the built-in heuristics. It has more than those that have a constant.
func Heuristics() (names []Heuristic) {
	for _, name := range heuristic.Names() {
		names = append(names, Heuristic(name))
	}
	return names
}

// CustomHeuristic is an estimate that a program supplies. Its fields are:
//
//	Name       string
//	Estimate   func(tiles []uint8) int
//	Admissible bool
//	Pathmax    bool  // asks the search for bidirectional pathmax, as ":bpmx" does
//	TableBytes int64 // declares its memory, for a study's report
//
// Estimate is given the tiles row by row, with 0 as the blank. It must not keep or change
// them, and must be safe for concurrent use. Admissible promises that it never exceeds the
// true distance. Without that promise no answer is called optimal.
type CustomHeuristic = heuristic.Custom

// BatchHeuristic is an estimate that is asked for many boards at once, may give
// fractions, and may fail, such as a learned model. Its fields are:
//
//	Name       string
//	Source     string // says what it is, for a study's report
//	Estimate   func(ctx context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error
//	Admissible bool
//	Consistent bool
//	TableBytes int64 // declares its memory, for a study's report
//
// Estimate fills in a value for each board, given as for a [CustomHeuristic]. Before each
// search it is called with no boards, off the clock, so that it can get ready for the goal.
// Admissible promises that no value exceeds the true distance, and Consistent also that
// a move changes it by at most 1. docs/external.md says how fractions count.
type BatchHeuristic = heuristic.Batch

// Algorithm names a search algorithm.
type Algorithm string

// The algorithms.
const (
	IDA                Algorithm = "ida"       // tuned IDA*
	PlainIDA           Algorithm = "ida-plain" // textbook IDA*, with parent pruning only
	AStar              Algorithm = "astar"
	BFS                Algorithm = "bfs"
	DFS                Algorithm = "dfs" // complete within its depth limit
	UniformCost        Algorithm = "ucs"
	IterativeDeepening Algorithm = "ids"
	Greedy             Algorithm = "greedy" // least h in all of OPEN
	LocalBestFirst     Algorithm = "local"  // least h among the newest children
	Quick              Algorithm = "quick"  // ever shorter answers on boards of any size
	ARA                Algorithm = "ara"    // A* with ever less weight, and ever shorter answers
	Beam               Algorithm = "beam"
)

// Algorithms lists the algorithms. It has more than those that have a constant.
func Algorithms() []Algorithm { return catalog.Names[Algorithm](0) }
