package data

import (
	"regexp"
	"strings"
)

var yamlMember = regexp.MustCompile(`^( *(?:- +)?)(\pL[\w ]*):(?: +(.*?))?(?: # .*)?$`)

// readItem reads an item of a YAML list as a record, and reports whether the line starts one.
func (r *reader) readItem(line string) bool {
	if !strings.HasPrefix(strings.TrimLeft(line, " "), "- ") {
		return false
	}
	parts, start := yamlMember.FindStringSubmatch(line), r.line
	if parts == nil || keyOf(parts[2], start).role == roleNone {
		return false
	}
	indent, members := strings.Repeat(" ", len(parts[1])), []member{{keyOf(parts[2], start), unquoted(parts[3])}}
	for line, _ = r.next(); strings.HasPrefix(line, indent); line, _ = r.next() {
		parts = yamlMember.FindStringSubmatch(line)
		if parts != nil && parts[1] == indent {
			members = append(members, member{keyOf(parts[2], start), unquoted(parts[3])})
		} else if len(members[len(members)-1].value) > maxCell {
			r.stop(errorAt(start, "a value of this item is longer than the limit of %d KiB", maxCell>>10))
		} else if strings.TrimSpace(line) != "" {
			members[len(members)-1].value += "\n" + strings.TrimSpace(line)
		}
	}
	r.line, start = start, r.line
	if len(members) > 1 {
		r.readRecord(members, r.line)
	} else { // Markdown lists a start and its goal so
		for text := range strings.Lines(members[0].key.text + ": " + members[0].value) {
			r.readPlain(text)
		}
	}
	r.line, r.rest = start, line+"\n" // the line after the item is yet to be read
	return true
}
