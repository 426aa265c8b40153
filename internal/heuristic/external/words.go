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
	switch words, err := parser.Parse(keepBackslashes(command, runtime.GOOS == "windows")); {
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

// keepBackslashes doubles the backslashes that shellwords would drop, but a shell keeps: most
// of those between double quotes, and those of paths where they separate folders.
func keepBackslashes(command string, inPaths bool) string {
	var out strings.Builder
	var quote byte
	for i := 0; i < len(command); i++ {
		c := command[i]
		out.WriteByte(c)
		switch {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c != '\\' || quote == '\'':
		case inPaths || i+1 == len(command) || quote == '"' && !strings.Contains("$`\"\\", command[i+1:i+2]):
			out.WriteByte(c)
		default:
			i++
			out.WriteByte(command[i])
		}
	}
	return out.String()
}
