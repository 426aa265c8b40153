package classic

// Bidirectional pathmax (Felner, Zahavi, Schaeffer and Holte, 2005). Every move can be undone
// at the same cost, so a board's value less that cost bounds each of its neighbours too. It
// raises only the values of an inconsistent heuristic, and keeps them admissible.

// learn raises the node of a frame by the value of a child, and reports whether that cuts the node off.
// A value that is passed down could cut off nothing, so IDA* passes them only up.
func (s *treeSearch) learn(f *treeFrame, g, childValue, cost int) (cut bool) {
	if childValue-cost <= f.raised {
		return false
	}
	f.raised = childValue - cost
	return s.cutOff(g, f.raised, false)
}

// shareValues raises an expanded node by all its stored children, and then those that it has
// kept by the node. This is the BPMX(1) of Zhang, Sturtevant, Holte, Schaeffer and Felner (2009).
func (s *graphSearch) shareValues(values []int) {
	store := s.store
	for i, h := range values {
		store.SetH(s.kept[i], h)
	}
	raised := store.H(s.id)
	for i, key := range s.keys[:s.count] {
		child, _ := store.Find(key)
		raised = max(raised, store.H(child)-s.Cost(s.tiles[s.steps[i].Target]))
	}
	store.SetH(s.id, raised)
	for i, h := range values {
		values[i] = max(h, raised-s.Cost(s.tiles[s.targets[i]]))
	}
}
