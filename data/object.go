package data

import (
	"encoding/json"
	"regexp"
	"strings"
)

const betweenObjects = " \t[],;"

var objectStart = regexp.MustCompile(`^[\s\[,]*\{\s*(["']|$)`)

func isObject(text string) bool { return strings.HasPrefix(text, "{") && strings.Contains(text, ":") }

// readObjects reads the objects of JSON, or the dictionaries in code, that start on a line. It reports whether there are any.
func (r *reader) readObjects(line string) bool {
	if !strings.Contains(line, "{") || !strings.HasPrefix(line, `{"`) && !objectStart.MatchString(line) {
		return false
	} else if r.key.line > 0 || r.label.isStartOrGoal() || len(r.phrase) > 0 || r.depth > 0 && len(r.rows) > 0 { // an array in code goes on
		return false
	}
	r.depth = 0 // of the list that they are in
	for line = strings.TrimLeft(line, betweenObjects); line != "" && r.err == nil; line = strings.TrimLeft(line, betweenObjects) {
		if line[0] != '{' {
			r.refuse(errorAt(r.line, "%.40q stands between objects, and is none", line))
			break
		}
		start := r.line
		members, text, rest := r.members(line)
		if isObject(text) {
			r.readRecord(members, start)
		} else {
			r.readPlain(text) // an array in code
		}
		line = rest
	}
	return true
}

// members cuts the object that starts a line at its commas and colons. Unlike encoding/json it takes Python's dictionaries too.
func (r *reader) members(line string) (all []member, object, rest string) {
	depth, start, colon, quote := 0, 1, 0, byte(0)
	all = make([]member, 0, 4)
	r.extend(line, maxObject, func(text string, from int) bool {
		for i := from; i < len(text); i++ {
			c := text[i]
			switch {
			case '0' <= c && c <= '9', 'a' <= c && c <= 'z':
				continue
			case quote != 0 && c == '\\':
				i++
			case quote != 0 && c == quote, quote == 0 && (c == '"' || c == '\''):
				quote ^= c
			case quote != 0:
			case depth+r.level > maxNesting:
				r.stop(errorAt(r.line, "brackets nest deeper than the limit of %d", maxNesting))
				return true
			case c == '{', c == '[', c == '(':
				depth++
			case c == ':' && depth == 1 && colon < start:
				colon = i
			case (c == ',' || c == '}') && depth == 1 && colon > start:
				all = r.addMember(all, keyOf(unquoted(text[start:colon]), r.line), strings.TrimSpace(text[colon+1:i]))
				start = i + 1
			}
			if quote == 0 && (c == '}' || c == ']' || c == ')') {
				depth--
			}
			if depth == 0 {
				object, rest = text[:i+1], text[i+1:]
				return true
			}
		}
		return false
	})
	return all, object, rest
}

// addMember opens an object that only groups some of its parent's members.
func (r *reader) addMember(all []member, key label, value string) []member {
	if isObject(value) && (key.isBoard() || key.role == roleRules || key.name == "options" || key.name == "settings") {
		inner, _, _ := r.members(value)
		return append(all, inner...)
	}
	return append(all, member{key, unquoted(value)})
}

func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, `"`) && strings.Contains(text, `\`) {
		var decoded string
		if json.Unmarshal([]byte(text), &decoded) == nil {
			return decoded
		}
	} else if text == "null" || text == "None" || text == "[]" {
		return ""
	}
	return strings.TrimFunc(text, func(c rune) bool { return c == '"' || c == '\'' })
}
