//go:build !amd64 || purego

package ida

import "taquin/internal/table/lookup"

func newVectorPlan(*lookup.Heuristic, *moveTables, *atlas) plan { return nil }
