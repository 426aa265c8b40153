package ida

import (
	"slices"
	"unsafe"

	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

// readPlainly reads every view of every child through the tables' own indexes, and returns the
// children within the limit. It serves classic tables, whose values can change by more than 1, and many views.
func (k *portable) readPlainly(limit uint8) []uint8 {
	p, all := k.plan, k.kept[:k.count]
	children := k.children[:k.count]
	for i := range children {
		children[i].laterLevels = *(*uint64)(unsafe.Pointer(children[i].parent.node().feature(p.firstLevel + summedViews)))
	}
	for pair := range p.pairs {
		k.slide(all, pair)
		each := func(do func(c *child, slot *lookup.Slot, i, half int)) {
			for i := range children {
				for half := range 2 {
					do(&children[i], &p.heuristic.Slots[(children[i].lanes(pair)[half].offset-p.wordsOffset)/8], i, half)
				}
			}
		}
		each(func(c *child, slot *lookup.Slot, i, half int) {
			word := c.words[pair][half]
			k.entries[i][half] = uint64(slot.Table.Entry(pattern.Key(word)%(1<<tilesShift), int(slot.Frame[k.targets[i]]), int(word.rank())))
		})
		// Nothing here depends on an earlier read, so several are in flight.
		each(func(_ *child, slot *lookup.Slot, i, half int) {
			k.entries[i][half] = uint64(slot.Table.Read(int(k.entries[i][half])))
		})
		each(func(c *child, slot *lookup.Slot, i, half int) {
			word, raises := &c.words[pair][half], &c.lanes(pair)[half].raises
			old := uint8(*word>>valueShift) + 1
			value := slot.Table.Follow(old, uint8(k.entries[i][half]))
			rise := uint64((int(value) - int(old) + 1) >> 1)
			*word, c.levels, c.laterLevels = *word%(1<<valueShift)|slotWord(value)<<valueShift, c.levels+rise*raises[0], c.laterLevels+rise*raises[1]
		})
	}
	kept := 0
	for i := range children {
		levels := [...]uint64{children[i].levels - k.bias, children[i].laterLevels}
		k.kept[kept] = uint8(i)
		if slices.Max(unsafe.Slice((*uint8)(unsafe.Pointer(&levels)), p.views)) <= limit {
			kept++
		}
	}
	return k.kept[:kept]
}
