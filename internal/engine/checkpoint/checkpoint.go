// Package checkpoint keeps the state of a long search in a file.
// docs/file-format.md describes the format.
package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"taquin/internal/engine/ida"
)

// Interval is the time between saves.
const Interval = 10 * time.Second

const (
	format    = 1
	firstLine = "taquin checkpoint %d %x\n"
	// maxBytes is far above the stacks of thousands of threads.
	maxBytes = 1 << 30
)

// Subject says which search a checkpoint belongs to.
type Subject struct {
	Board, Goal, Kind, Order string
	Mirror, Pruning          bool
}

// State is the contents of a checkpoint.
type State struct {
	Subject   Subject
	Partition string
	Digests   []string
	Elapsed   time.Duration
	Search    ida.Snapshot
}

// Write replaces the file at path, whole or not at all.
func Write(path string, state *State) error {
	body, err := json.Marshal(state)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintf(file, firstLine+"%s", format, sha256.Sum256(body), body)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Read returns the state of the given search, or nil if there is no file.
func Read(path string, subject Subject) (*State, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxBytes:
		return nil, errors.New("it is not a checkpoint")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var version int
	var sum []byte
	if _, err := fmt.Fscanf(bytes.NewReader(text), firstLine, &version, &sum); err != nil {
		return nil, errors.New("it is damaged, or not a checkpoint")
	}
	if version > format {
		return nil, fmt.Errorf("it has the newer format %d", version)
	}
	_, body, _ := bytes.Cut(text, []byte("\n"))
	state := new(State)
	if want := sha256.Sum256(body); version != format || !bytes.Equal(sum, want[:]) || json.Unmarshal(body, state) != nil {
		return nil, errors.New("it is damaged")
	}
	switch saved := state.Subject; {
	case saved.Board != subject.Board || saved.Goal != subject.Goal:
		return nil, fmt.Errorf("it is of the board %s with the goal %s", saved.Board, saved.Goal)
	case saved != subject:
		return nil, fmt.Errorf("it was made with other options (blank %s, order %s, mirror %t, pruning %t)", saved.Kind, saved.Order, saved.Mirror, saved.Pruning)
	}
	return state, nil
}
