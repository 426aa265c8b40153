package ida

import "taquin/internal/table/pattern"

// readPlainly reads every view of every child through the tables' own indexes, and
// keeps the children within the limit. It serves any tables: a classic one's value
// can change by more than 1, so each view may cut.
func (b *batch) readPlainly(e *Engine, limit uint8) (kept int) {
	portable{}.slide(e, b, limit, false)
	children, lanes := b.children[:b.count], b.wanted[:0]
	for i := range children {
		for v := range uint16(e.views) {
			lanes = append(lanes, children[i].lane+v)
		}
	}
	b.fillLanes(lanes, e.laneShift)
	tableOf := func(c *child, view int) *pattern.Table {
		return e.heuristic.Slots[(uintptr(follow[mover](&c.mover).offset[view])-e.slotsOffset)/8].Table
	}
	for i := range children {
		for v := range e.views {
			lane := int(children[i].lane) + v
			word := b.words[lane]
			b.addresses[lane] = uint64(tableOf(&children[i], v).Entry(pattern.Key(word)%(1<<tilesShift), int(b.blanks[lane]), int(word>>rankShift&rankMask)))
		}
	}
	// Nothing here depends on an earlier read, so several are in flight.
	for i := range children {
		for v := range e.views {
			lane := int(children[i].lane) + v
			b.rises[lane] = tableOf(&children[i], v).Read(int(b.addresses[lane]))
		}
	}
	for i := range children {
		c, worst := &children[i], uint8(0)
		for v := range e.views {
			lane := int(c.lane) + v
			old := uint8(b.words[lane]>>valueShift) + 1
			value := tableOf(c, v).Follow(old, b.rises[lane])
			b.words[lane] = b.words[lane]%(1<<valueShift) | slotWord(value)<<valueShift
			b.rises[lane] = uint8((int(value) - int(old) + 1) >> 1)
			worst = max(worst, follow[node](&c.parent).levels()[v]+b.rises[lane])
		}
		if b.alive[kept] = b.alive[i]; worst <= limit {
			kept++
		}
	}
	return kept
}
