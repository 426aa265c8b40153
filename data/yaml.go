package data

import (
	"regexp"
	"strings"
)

// item is the members so far of one in a YAML list, which is an object as one in JSON is.
type item struct {
	members []member
	line    int
	indent  int // of its keys
}

var yamlMember = regexp.MustCompile(`^(\s*(?:- +)?)(\pL[\w ]*):(?: +(.*))?$`)

// readItemLine gathers the lines of an item, and reports whether this was one.
func (r *reader) readItemLine(line string) bool {
	it, trimmed := &r.item, strings.TrimLeft(line, " ")
	if it.line == 0 && !strings.HasPrefix(trimmed, "- ") {
		return false
	}
	parts, isInner := yamlMember.FindStringSubmatch(line), it.line > 0 && len(line)-len(trimmed) >= it.indent
	switch {
	case isInner && parts != nil && parts[1] == line[:it.indent]:
	case isInner && len(it.members[len(it.members)-1].value) < maxRecord:
		last := &it.members[len(it.members)-1]
		last.value = strings.TrimSpace(last.value + "\n" + trimmed)
		return true
	default:
		r.endItem()
		if parts == nil || !strings.Contains(parts[1], "-") || keyOf(parts[2], r.line).role == roleNone {
			return false
		}
		it.line, it.indent = r.line, len(parts[1])
	}
	value, _, _ := strings.Cut(parts[3], " # ")
	it.members = append(it.members, member{keyOf(parts[2], r.line), unquoted(value)})
	return true
}

// endItem reads an item of one member as plain text, since that is also how Markdown lists a start and its goal.
func (r *reader) endItem() {
	it := r.item
	r.item = item{}
	if len(it.members) > 1 {
		r.readObject(it.members, it.line)
	} else if len(it.members) == 1 {
		line := r.line
		r.line = it.line
		for text := range strings.Lines(it.members[0].key.text + ": " + it.members[0].value) {
			r.readPlain(text)
		}
		r.line = line
	}
}
