package data

import (
	"regexp"
	"strings"
)

// answer follows the text that the commands write, whose questions are read and whose answers are not.
type answer struct {
	open     bool // a question has been read in that form
	indented bool // lines that start with a space belong to the answer
}

var (
	namedBoard = regexp.MustCompile(`^board (.+?): (\d[\d ]*/[\d /]+)$`)
	rulesTail  = regexp.MustCompile(`(?i)^(?:(.*);)?\s*rules:((?:\s+(?:\w+=\S+|alike))+)\s*(#.*)?$`)
	answerLine = regexp.MustCompile(`^(?:(\d+) moves?, optimal:|(?:cost |\d+ (?:moves?|slides?)\b).*optimal.*:|solution \d+ of \d+:|` +
		`(?:key|search|note|bound|limit|unsolvable|cancelled|best first moves):|the (?:trace|count of nodes) |((?:step|stage|expansion|iteration) \d))`)
)

// readAnswerLine reports whether a line was one of the commands' own.
func (r *reader) readAnswerLine(line string) bool {
	switch {
	case strings.HasPrefix(line, "board ") && namedBoard.MatchString(line):
		parts := namedBoard.FindStringSubmatch(line)
		r.takeLabel(label{role: roleStart, line: r.line})
		r.facts.set(roleID, parts[1], r.line)
		r.answer = answer{open: true}
		r.readPlain(parts[2])
	case strings.Contains(line, "ules:") && rulesTail.MatchString(line):
		parts := rulesTail.FindStringSubmatch(line)
		r.readPlain(parts[1])
		r.flush()
		r.state(roleRules, parts[2])
	case r.answer.open && answerLine.MatchString(line):
		parts := answerLine.FindStringSubmatch(line)
		r.flush()
		r.answer.indented = parts[2] != ""
		if parts[1] != "" && r.last != nil {
			r.last.set(roleLength, parts[1], r.line)
		}
	default:
		r.answer.indented = r.answer.indented && strings.HasPrefix(line, " ")
		return r.answer.indented
	}
	return true
}
