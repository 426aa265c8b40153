package data

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lines cuts the input at LF, CRLF or CR, without ever reading ahead.
type lines struct {
	*bufio.Scanner
	number   int  // of the last line given
	cut      bool // that line goes on in the next piece
	afterCR  bool
	searched int // bytes of an unfinished line that have arrived
}

// newLines calls idle before each read that may have to wait for a new line.
func newLines(r io.Reader, idle func() error) *lines {
	l := &lines{}
	if mayWait(r) {
		source := r
		r = bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) {
			if l.searched == 0 {
				if err := idle(); err != nil {
					return 0, err
				}
			}
			return source.Read(p)
		}), 1<<16)
	}
	l.Scanner = bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	l.Buffer(nil, 2*maxLine)
	l.Split(l.split)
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

func (l *lines) split(data []byte, atEOF bool) (int, []byte, error) {
	start := 0
	if l.afterCR && len(data) > 0 {
		l.afterCR = false
		if data[0] == '\n' {
			start = 1
		}
	}
	data = data[start:]
	end := l.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	if end <= maxLine && end == len(data) && (!atEOF || end == 0) {
		l.searched = end
		return start, nil, nil
	}
	if !l.cut {
		l.number++
	}
	l.searched, l.cut = 0, end > maxLine
	switch {
	case l.cut:
		end = lastItemEnd(data[:maxLine])
		if end == 0 {
			return 0, nil, errorAt(l.number, "the line is longer than the limit of %d MiB", maxLine>>20)
		}
		return start + end, data[:end], nil
	case end == len(data):
		return start + end, data, nil
	}
	l.afterCR = data[end] == '\r'
	return start + end + 1, data[:end], nil
}

// lastItemEnd finds the last comma that follows a list, an object or a string.
func lastItemEnd(text []byte) int {
	end, quoted := 0, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == ',' && !quoted && i > 0 && bytes.IndexByte([]byte(`])}"`), text[i-1]) >= 0:
			end = i + 1
		}
	}
	return end
}
