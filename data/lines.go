package data

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lines cuts the input at LF, CRLF or CR, without ever reading ahead. A very long list is cut between its items too.
type lines struct {
	*bufio.Scanner
	source   io.Reader
	idle     func() error // is called before each read that may have to wait for a new line
	number   int          // of the last line given
	end      byte         // at which it was cut
	searched int          // bytes of an unfinished line that have arrived
	quoted   bool         // a string is open after those
}

func newLines(source io.Reader, idle func() error) *lines {
	l := &lines{source: source, idle: idle}
	if mayWait(source) {
		source = bufio.NewReaderSize(l, 1<<16)
	}
	l.Scanner = bufio.NewScanner(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	l.Buffer(nil, 2*maxLine)
	l.Split(l.split)
	return l
}

func (l *lines) Read(p []byte) (int, error) {
	if l.searched == 0 {
		if err := l.idle(); err != nil {
			return 0, err
		}
	}
	return l.source.Read(p)
}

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

func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	text, number := data, l.number+1
	if l.end == '\r' {
		text = bytes.TrimPrefix(data, []byte("\n"))
	} else if l.end == ',' {
		number--
	}
	for i := l.searched; i < len(text); i++ {
		c := text[i]
		switch {
		case i == maxLine && c != '\n' && c != '\r':
			return 0, nil, errorAt(number, "the line is longer than the limit of %d MiB", maxLine>>20)
		case c > ',':
		case c == 0:
			return 0, nil, errorAt(number, "this is no text: save it as UTF-8, or as UTF-16 with a byte order mark")
		case c == '"' && (i == 0 || text[i-1] != '\\'):
			l.quoted = !l.quoted
		case c == '\n', c == '\r', i > maxLine/2 && c == ',' && !l.quoted && bytes.IndexByte([]byte(`])}"`), text[i-1]) >= 0:
			l.number, l.end, l.searched, l.quoted = number, c, 0, false
			advance, line = len(data)-len(text)+i+1, text[:i]
			if c == ',' {
				line = text[:i+1]
			}
			return advance, line, nil
		}
	}
	l.searched = len(text)
	if atEOF && len(text) > 0 {
		l.number, l.searched = number, 0
		return len(data), text, nil
	}
	return 0, nil, nil
}
