package search

// chooseEvaluator sets t.evaluator and t.admissible for any heuristic but PDB.
func (t *task) chooseEvaluator() error { return nil }
