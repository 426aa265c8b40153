// Package numpy reads boards from NumPy's .npy and .npz files. It gives them as JSON, a line
// for each, so that goals, rules and faults are handled as in any other input.
package numpy

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"codeberg.org/sbinet/npyio/npz"
)

// Text returns the boards of a NumPy file as text, and any other file as it is.
func Text(name string, file io.Reader) (io.Reader, error) {
	in := bufio.NewReader(file)
	// To wait for more than the first bytes of a pipe would hold up its first board.
	if _, err := in.Peek(1); err != nil {
		return failing{err}, nil
	}
	start, _ := in.Peek(in.Buffered())
	ending := strings.ToLower(filepath.Ext(name))
	var set boardSet
	var err error
	switch {
	case bytes.HasPrefix(start, npy.Magic[:]):
		set.boards, err = readArray(in)
	case bytes.HasPrefix(start, []byte("PK")) && (ending == ".npz" || bytes.Contains(start[:min(len(start), 300)], []byte(".npy"))):
		set, err = readArchive(in)
	case ending == ".npy" || ending == ".npz":
		err = errors.New("it does not begin as NumPy's files do")
	default:
		if whole, is := file.(fs.File); is {
			return bufferedFile{whole, in}, nil
		}
		return in, nil
	}
	if err == nil {
		err = set.check()
	}
	return &set, err
}

// bufferedFile still tells the reader of boards whether it is a pipe.
type bufferedFile struct {
	fs.File
	buffer io.Reader
}

func (f bufferedFile) Read(p []byte) (int, error) { return f.buffer.Read(p) }

// boardSet reads as the lines of its boards. It may lack goals and lengths.
type boardSet struct {
	boards, goals, lengths array

	next int
	line bytes.Buffer
}

// otherGoal matches the names of arrays that may hold a goal.
var otherGoal = regexp.MustCompile(`(?i)goal|final|solved|target_?(state|board)`)

func readArchive(file io.Reader) (set boardSet, err error) {
	whole, err := io.ReadAll(file)
	if err != nil {
		return set, err
	}
	archive, err := npz.NewReader(bytes.NewReader(whole), int64(len(whole)))
	if err != nil {
		return set, errors.New("it is no whole .npz archive")
	}
	var names []string
	roles := map[string]*array{"board": &set.boards, "goal": &set.goals, "length": &set.lengths}
	for _, key := range archive.Keys() {
		name := strings.TrimSuffix(key, ".npy")
		names = append(names, name)
		role := roles[strings.TrimSuffix(name, "s")]
		if len(archive.Keys()) == 1 && role == nil {
			role = &set.boards
		}
		switch {
		case role == nil && otherGoal.MatchString(name):
			return set, fmt.Errorf("the array %q may hold a goal; call it goal if it does, and otherwise leave it out", name)
		case role == nil:
			continue
		case role.exists():
			return set, fmt.Errorf("the array %q has the role of another; leave one out", name)
		}
		entry, err := archive.Open(key)
		if err == nil {
			*role, err = readArray(entry)
		}
		if err != nil {
			return set, fmt.Errorf("the array %q: %w", name, err)
		}
	}
	if !set.boards.exists() {
		return set, fmt.Errorf("none of its arrays %.40q is called board or boards", names)
	}
	return set, nil
}

func (s *boardSet) check() error {
	shape := s.boards.shape
	if len(shape) != 2 && len(shape) != 3 || slices.Min(shape[1:]) < 2 || len(shape) == 2 && (shape[1] < 4 || s.isOneGrid()) {
		return fmt.Errorf("its shape is %v, and must be boards × cells or boards × rows × columns; for one board, add a first axis", s.boards)
	}
	if shape[0] == 0 {
		return fmt.Errorf("its shape is %v, so it holds no board", s.boards)
	}
	cells := s.boards.values.Len() / shape[0]
	g := s.goals
	if g.exists() && (len(g.shape) > 3 || g.values.Len() != cells && (g.values.Len() != cells*shape[0] || g.shape[0] != shape[0])) {
		return fmt.Errorf("the goal's shape is %v, which is neither that of one board nor that of the boards, %v", g, s.boards)
	}
	if s.lengths.exists() && !slices.Equal(s.lengths.shape, shape[:1]) {
		return fmt.Errorf("the lengths' shape is %v, but that of the boards is %v", s.lengths, s.boards)
	}
	return nil
}

// isOneGrid reports whether several rows hold no number twice, as no list of boards does.
func (s *boardSet) isOneGrid() bool {
	seen := map[any]bool{}
	for _, value := range s.boards.values.Seq2() {
		if seen[value.Interface()] {
			return false
		}
		seen[value.Interface()] = true
	}
	return s.boards.shape[0] > 1
}

func (s *boardSet) Read(p []byte) (int, error) {
	for ; s.line.Len() < len(p) && s.next < s.boards.shape[0]; s.next++ {
		s.line.Write(s.appendLine(s.line.AvailableBuffer(), s.next))
	}
	return s.line.Read(p)
}

func (s *boardSet) appendLine(line []byte, i int) []byte {
	line = s.boards.appendJSON(append(line, `{"board":`...), i)
	if s.goals.exists() {
		var indexes []int
		if s.goals.values.Len() == s.boards.values.Len() && s.goals.shape[0] == s.boards.shape[0] {
			indexes = []int{i}
		}
		line = s.goals.appendJSON(append(line, `,"goal":`...), indexes...)
		sides := s.goals.shape[len(indexes):]
		if len(sides) == 2 { // flat boards have no other shape
			line = fmt.Appendf(line, `,"size":"%dx%d"`, sides[1], sides[0])
		}
	}
	if s.lengths.exists() {
		line = s.lengths.appendJSON(append(line, `,"length":`...), i)
	}
	return append(line, "}\n"...)
}
