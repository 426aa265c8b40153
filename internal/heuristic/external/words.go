package external

import (
	"errors"
	"runtime"
	"strings"

	"github.com/mattn/go-shellwords"
)

// splitWords splits a command as a shell would, but expands nothing.
func splitWords(command string) ([]string, error) {
	var parser shellwords.Parser
	words, err := parser.Parse(mendBackslashes(command, runtime.GOOS == "windows"))
	switch {
	case err != nil:
		return nil, errors.New("the command has an open quote, or a bracket outside quotes")
	case parser.Position >= 0:
		return nil, errors.New("no shell runs the command, so it cannot hold ; & | < or > outside quotes; use sh -c '…'")
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("the command is empty")
	default:
		return words, nil
	}
}

// mendBackslashes rewrites the backslashes that shellwords would read otherwise than
// a shell. With inPaths they separate folders, and escape nothing.
func mendBackslashes(command string, inPaths bool) string {
	var out strings.Builder
	var quote byte
	for i := 0; i < len(command); i++ {
		c, next := command[i], command[i+1:min(i+2, len(command))]
		switch {
		case c != '\\' || quote == '\'':
			out.WriteByte(c)
			if c == quote {
				quote = 0
			} else if quote == 0 && (c == '"' || c == '\'') {
				quote = c
			}
		case next == "\n":
			i++ // the line goes on
		case inPaths || next == "" || quote == '"' && !strings.Contains("$`\"\\", next):
			out.WriteString(`\\`)
		case next == "t" || next == "n":
			// shellwords would make a tab or a line break of it.
		default:
			out.WriteString(`\` + next)
			i++
		}
	}
	return out.String()
}
