package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"taquin/internal/wholefile"
)

// Journal keeps finished work as lines of a file, so that an interrupted batch
// loses only what was under way. A line has a checksum, and one that a crash cut
// short is passed over: that work is simply done again. It is safe for concurrent use.
//
// Several batches may come to the same file. So it also lists the work that was
// begun, and a batch removes it only after coming to every item that it lists.
type Journal[T any] struct {
	path       string
	olderLines OlderLines
	// earlier has each value's JSON, or "" for work that was only begun.
	earlier map[uint64]string

	mutex   sync.Mutex
	written bool
	visited map[uint64]bool
	resumed int
}

// OlderLines reads a line of a format that came before the journal's own.
type OlderLines func(line string) (key uint64, value string, ok bool)

// cutShort matches a journal without one whole line.
var cutShort = regexp.MustCompile(`^(\n([0-9a-f]{0,8}|[0-9a-f]{8} .*|\{"Setup.*))*$`)

// OpenJournal reads the journal at path, which need not exist. It refuses a file of another kind.
func OpenJournal[T any](path string, olderLines OlderLines) (*Journal[T], error) {
	j := &Journal[T]{path: path, olderLines: olderLines, earlier: map[uint64]string{}, visited: map[uint64]bool{}}
	text, err := j.read()
	for line := range strings.Lines(text) {
		key, value, ok := j.parse(line)
		if ok && (value != "" || j.earlier[key] == "") {
			j.earlier[key] = value
		}
	}
	if len(j.earlier) == 0 && !cutShort.MatchString(text) {
		return nil, wholefile.Foreign(path)
	}
	return j, err
}

func (j *Journal[T]) read() (string, error) {
	info, err := os.Stat(j.path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return "", nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return "", wholefile.Foreign(j.path)
	}
	text, err := os.ReadFile(j.path)
	return string(text), err
}

func (j *Journal[T]) parse(line string) (key uint64, value string, ok bool) {
	sum, entry, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
	if sum == checksum(entry) && entry != "" {
		digits, value, _ := strings.Cut(entry, " ")
		key, err := strconv.ParseUint(digits, 16, 64)
		return key, value, err == nil
	}
	if j.olderLines != nil {
		return j.olderLines(line)
	}
	return 0, "", false
}

func checksum(entry string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(entry))) }

// Path returns the name of the file.
func (j *Journal[T]) Path() string { return j.path }

// Len returns the number of values that earlier runs kept.
func (j *Journal[T]) Len() (count int) {
	for _, value := range j.earlier {
		if value != "" {
			count++
		}
	}
	return count
}

// Resumed returns how often Begin has found a value.
func (j *Journal[T]) Resumed() int {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.resumed
}

// Begin returns the value that an earlier run kept under a key, or else notes that
// the work is begun. The key must stand for all that decides the value.
func (j *Journal[T]) Begin(key uint64) (value T, found bool) {
	text, listed := j.earlier[key]
	found = text != "" && json.Unmarshal([]byte(text), &value) == nil
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.visited[key] = true
	if found {
		j.resumed++
	} else if !listed {
		_ = j.append(fmt.Sprintf("%x", key)) // Keep reports a file that cannot be written
	}
	return value, found
}

// Keep adds the value of work that was begun. After an error the next call tries again.
func (j *Journal[T]) Keep(key uint64, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.append(fmt.Sprintf("%x %s", key, text))
}

// append opens the file for each line, since another batch that ends may remove or replace it.
func (j *Journal[T]) append(entry string) error {
	if !j.written {
		if err := os.MkdirAll(filepath.Dir(j.path), 0o777); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	j.written = true
	// The line break comes first, in case the last write was cut short.
	_, err = fmt.Fprintf(file, "\n%s %s", checksum(entry), entry)
	return cmp.Or(err, file.Close())
}

// Close ends the use of the journal, and removes a file that holds no value. A finished batch
// removes it too, unless it lists another's work: then only this run's own lines go, and shared is true.
func (j *Journal[T]) Close(finished bool) (shared bool, err error) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	// Another batch may have written since the file was opened.
	text, err := j.read()
	if err != nil || text == "" && !j.written {
		return false, err
	}
	var rest strings.Builder
	hasValue := false
	for line := range strings.Lines(text) {
		key, value, ok := j.parse(line)
		_, wasListed := j.earlier[key]
		if ok && (!finished || wasListed || !j.visited[key]) {
			rest.WriteString("\n" + strings.TrimSuffix(line, "\n"))
			hasValue, shared = hasValue || value != "", shared || !j.visited[key]
		}
	}
	switch {
	case !hasValue || finished && !shared:
		err := os.Remove(j.path)
		if !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
		return false, nil
	case finished && j.written:
		return true, wholefile.WriteBytes(j.path, []byte(rest.String()))
	}
	return finished, nil
}
