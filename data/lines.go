package data

import (
	"bufio"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lines cuts the input at LF, CRLF or CR, without ever reading ahead. A very long list is cut between its items too.
type lines struct {
	input  *bufio.Reader
	last   byte
	number int
}

// newLines calls idle before each read that may have to wait for a new line.
func newLines(source io.Reader, idle func() error) *lines {
	l, input := &lines{last: '\n'}, source
	if mayWait(source) {
		input = bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) {
			if l.atStart() {
				if err := idle(); err != nil {
					return 0, err
				}
			}
			return source.Read(p)
		}), 1<<16)
	}
	l.input = bufio.NewReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	return l
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func mayWait(r io.Reader) bool {
	switch r := r.(type) {
	case interface{ Len() int }:
		return false
	case interface{ Stat() (fs.FileInfo, error) }:
		info, err := r.Stat()
		return err != nil || !info.Mode().IsRegular()
	}
	return true
}

func (l *lines) atStart() bool { return l.last == '\n' || l.last == '\r' }

func (l *lines) next() (string, error) {
	if l.atStart() {
		l.number++
	}
	text, before := make([]byte, 0, 256), l.last
	for quoted := false; len(text) <= maxLine; before = l.last {
		c, err := l.input.ReadByte()
		l.last = c
		switch {
		case c > ',':
		case err != nil && (err != io.EOF || len(text) == 0):
			return "", err
		case c == '\n' && before == '\r':
			continue
		case err != nil, c == '\n', c == '\r':
			return string(text), nil
		case c == 0:
			return "", errorAt(l.number, "this is no text: save it as UTF-8, or as UTF-16 with a byte order mark")
		case c == '"' && before != '\\':
			quoted = !quoted
		case c == ',' && len(text) > maxLine/2 && !quoted && strings.IndexByte(`])}"`, before) >= 0:
			return string(text) + ",", nil
		}
		text = append(text, c)
	}
	return "", errorAt(l.number, "the line is longer than the limit of %d MiB", maxLine>>20)
}
