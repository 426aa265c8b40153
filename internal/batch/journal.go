package batch

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// Journal keeps finished work as lines of a file, so that an interrupted batch
// loses only what was under way. A line has a checksum, and one that a crash cut
// short is passed over: that work is simply done again. It is safe for concurrent use.
type Journal[T any] struct {
	path    string
	earlier map[uint64]string

	mutex sync.Mutex
	file  *os.File // opened by the first Keep
}

// OpenJournal reads the journal at path, which need not exist.
func OpenJournal[T any](path string) (*Journal[T], error) {
	j := &Journal[T]{path: path, earlier: map[uint64]string{}}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return j, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadString('\n')
		sum, entry, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if sum == checksum(entry) && entry != "" {
			text, value, _ := strings.Cut(entry, " ")
			key, _ := strconv.ParseUint(text, 16, 64) // the checksum vouches for it
			j.earlier[key] = value
		}
		if err == io.EOF {
			return j, nil
		} else if err != nil {
			return nil, err
		}
	}
}

func checksum(entry string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(entry))) }

// Path returns the name of the file.
func (j *Journal[T]) Path() string { return j.path }

// Len returns the number of values that an earlier run kept.
func (j *Journal[T]) Len() int { return len(j.earlier) }

// Find returns the value that an earlier run kept under a key, which must stand for all that decides the value.
func (j *Journal[T]) Find(key uint64) (value T, found bool) {
	text, found := j.earlier[key]
	return value, found && json.Unmarshal([]byte(text), &value) == nil
}

// Keep adds a value. After an error the next call tries again.
func (j *Journal[T]) Keep(key uint64, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.file == nil {
		if err := os.MkdirAll(filepath.Dir(j.path), 0o777); err != nil {
			return err
		}
		if j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
			return err
		}
	}
	// The line break comes first, in case the last write was cut short.
	entry := fmt.Sprintf("%x %s", key, text)
	_, err = fmt.Fprintf(j.file, "\n%s %s", checksum(entry), entry)
	return err
}

// Close ends the use of the journal. If the batch is finished, it removes the file.
func (j *Journal[T]) Close(finished bool) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	exists := len(j.earlier) > 0 || j.file != nil
	if j.file != nil {
		_ = j.file.Close() // every write has been checked
	}
	if !finished || !exists {
		return nil
	}
	if err := os.Remove(j.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
