// Package checkpoint keeps the state of a long search in a file.
// docs/file-format.md describes the format.
package checkpoint

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"taquin/internal/engine/ida"
	"taquin/internal/wholefile"
)

// Interval is the time between saves.
const Interval = 10 * time.Second

const (
	format    = 2
	firstLine = "taquin checkpoint %d %x\n"
	// maxBytes is far above the stacks of thousands of threads.
	maxBytes = 1 << 30
)

// Identity says which search a checkpoint belongs to.
type Identity struct {
	Board, Goal, Kind, Order string
	Mirror, Pruning          bool
	// Rules is empty for the usual ones.
	Rules string `json:",omitempty"`
}

// State is the contents of a checkpoint.
type State struct {
	Identity Identity `json:"Subject"`
	// Bound is the length that every solution is proven to need.
	Bound int
	// Work counts the nodes generated, and Elapsed the time taken, on all tables.
	Work    uint64
	Elapsed time.Duration
	// Places says how far the search has come with each set of tables, the latest first.
	Places []Place
}

// Place is how far a search has come with one set of tables.
type Place struct {
	Partition string
	Digests   []string
	// Generated counts the nodes up to here.
	Generated uint64
	// Search is the engine's own state. It is nil if the search had none yet.
	Search json.RawMessage `json:",omitempty"`
}

// maxPlaces keeps a checkpoint small, however often the tables change.
const maxPlaces = 8

// PlaceWith returns how far the search has come with some tables.
func (s *State) PlaceWith(partition string, digests []string) (Place, bool) {
	for _, p := range s.Places {
		if p.Partition == partition && slices.Equal(p.Digests, digests) {
			return p, true
		}
	}
	return Place{}, false
}

// Reach records the latest place, and the bound proven there. The places with
// other tables are kept for as long as they are part of the way to a higher bound.
func (s *State) Reach(place Place, bound int) {
	if bound > s.Bound {
		s.Bound, s.Places = bound, nil
	}
	others := slices.DeleteFunc(s.Places, func(p Place) bool { return p.Partition == place.Partition })
	s.Places = slices.Insert(others[:min(len(others), maxPlaces-1)], 0, place)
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
	return wholefile.WriteBytes(path, fmt.Appendf(nil, firstLine+"%s", format, sha256.Sum256(body), body))
}

// Read returns the state of the given search, or nil if there is no file.
func Read(path string, wanted Identity) (*State, error) {
	info, err := os.Stat(path)
	switch {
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
	state, err := decode(version, body)
	want := sha256.Sum256(body)
	if err != nil || !bytes.Equal(sum, want[:]) {
		return nil, errors.New("it is damaged")
	}
	saved := state.Identity
	switch {
	case saved.Rules != wanted.Rules:
		return nil, fmt.Errorf("it was made under other rules (%s)", cmp.Or(saved.Rules, "the usual ones"))
	case saved.Board != wanted.Board || saved.Goal != wanted.Goal:
		return nil, fmt.Errorf("it is of the board %s with the goal %s", saved.Board, saved.Goal)
	case saved != wanted:
		return nil, fmt.Errorf("it was made with other options (blank %s, order %s, mirror %t, pruning %t)", saved.Kind, saved.Order, saved.Mirror, saved.Pruning)
	}
	return state, nil
}

func decode(version int, body []byte) (*State, error) {
	state := new(State)
	err := json.Unmarshal(body, state)
	if err != nil || version == format {
		return state, err
	}
	// Format 1 has the fields of one place beside those of the state.
	var place Place
	var snapshot ida.Snapshot
	err = json.Unmarshal(body, &place)
	if err == nil {
		err = json.Unmarshal(place.Search, &snapshot)
	}
	if err != nil || version != 1 || snapshot.Sweep == nil {
		return nil, cmp.Or(err, errors.ErrUnsupported)
	}
	place.Generated = snapshot.Sweep.Total().Generated
	for _, iteration := range snapshot.Finished {
		place.Generated += iteration.Generated
	}
	state.Bound, state.Work, state.Places = snapshot.Sweep.Bound, place.Generated, []Place{place}
	return state, nil
}
