package picture

import "taquin/internal/app/trace"

// placed is a subtree laid out as by Reingold and Tilford (1981): siblings are
// pushed together until their outlines touch, and the parent is centred over them.
// Distances are in columns.
type placed struct {
	*trace.Node
	children []*placed
	offset   float64 // from the parent
	// outline has the subtree's extent on each level, the deepest first. Adding
	// shift makes it relative to this node, so a parent takes it over without a copy.
	outline []extent
	shift   float64
}

type extent struct{ left, right float64 }

// level returns the extent at a depth below the node.
func (p *placed) level(depth int) *extent { return &p.outline[len(p.outline)-1-depth] }

func place(node *trace.Node) *placed {
	p := &placed{Node: node}
	for _, child := range node.Children {
		p.append(place(child))
	}
	if len(p.children) > 0 {
		centre := p.children[len(p.children)-1].offset / 2
		for _, child := range p.children {
			child.offset -= centre
		}
		p.shift -= centre
	}
	p.outline = append(p.outline, extent{-p.shift, -p.shift})
	return p
}

// append sets a child to the right of the others. Until place ends, p's outline
// is that of its children, relative to the first.
func (p *placed) append(child *placed) {
	shared := min(len(p.outline), len(child.outline))
	for depth := range shared {
		child.offset = max(child.offset, p.level(depth).right+p.shift+1-(child.level(depth).left+child.shift))
	}
	p.children = append(p.children, child)
	shallow := &placed{outline: child.outline, shift: child.shift + child.offset}
	if len(shallow.outline) > len(p.outline) {
		p.outline, p.shift, shallow.outline, shallow.shift = shallow.outline, shallow.shift, p.outline, p.shift
	}
	for depth := range shared {
		into, from, by := p.level(depth), shallow.level(depth), shallow.shift-p.shift
		*into = extent{min(into.left, from.left+by), max(into.right, from.right+by)}
	}
}

// span returns the extent of the whole tree, relative to its root.
func (p *placed) span() (whole extent) {
	for _, level := range p.outline {
		whole = extent{min(whole.left, level.left+p.shift), max(whole.right, level.right+p.shift)}
	}
	return whole
}
