package puzzle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner walks over written moves.
type scanner struct {
	text string
	at   int
}

const (
	// maxMoves is ten times what a 64x64 board takes.
	maxMoves = 10_000_000

	separators = ",;:./|-_>()[]{}\"'`“”‘’–—\ufeff"
	arrows     = "↑←→↓" // in the order of the moves
)

// fillers are the words around a move, as in "Move tile 7 to the left". None starts like a direction.
var fillers = strings.Fields("moves move slides slide step tile piece then the to")

// more skips separators, fillers and comments, and reports whether anything is left.
func (s *scanner) more() bool {
	for {
		s.skip(func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(separators, r) })
		// Without the space, "#5" may well mean a tile.
		if s.take("# ") {
			s.skip(func(r rune) bool { return r != '\n' && r != '\r' })
		} else if !slices.ContainsFunc(fillers, s.take) {
			return s.at < len(s.text)
		}
	}
}

// skip passes the characters that match, and returns them.
func (s *scanner) skip(match func(rune) bool) string {
	from := s.at
	s.at = len(s.text) - len(strings.TrimLeftFunc(s.text[from:], match))
	return s.text[from:s.at]
}

// take passes a word in any letter case, if it comes next.
func (s *scanner) take(word string) bool {
	end := s.at + len(word)
	if end > len(s.text) || !strings.EqualFold(s.text[s.at:end], word) {
		return false
	}
	s.at = end
	return true
}

func (s *scanner) digits() string {
	return s.skip(func(r rune) bool { return '0' <= r && r <= '9' })
}

func (s *scanner) direction() (m Move, isArrow, ok bool) {
	for i, arrow := range arrows {
		m := Move(i / utf8.RuneLen(arrow))
		if s.take(m.Name()) || s.take(moveLetters[m:m+1]) {
			return m, false, true
		}
		if s.take(string(arrow)) {
			return m, true, true
		}
	}
	return 0, false, false
}

// fault returns an error about the text that begins at a byte offset.
func (s *scanner) fault(at int, problem string) error {
	word := s.text[at:]
	end := strings.IndexFunc(word, unicode.IsSpace)
	if end > 0 {
		word = word[:end]
	}
	before := s.text[:at]
	place := fmt.Sprintf("character %d", utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1)
	if strings.Contains(s.text, "\n") {
		place = fmt.Sprintf("line %d, %s", strings.Count(before, "\n")+1, place)
	}
	return fmt.Errorf("%.12q, at %s of the moves, %s", word, place, problem)
}

func (s *scanner) tooMany(at int) error {
	return s.fault(at, fmt.Sprintf("passes the limit of %d moves", maxMoves))
}

func scanDirections(text string) (Path, error) {
	s, path := scanner{text: text}, Path{}
	usesArrows := false
	for s.more() {
		at := s.at
		m, isArrow, ok := s.direction()
		if !ok {
			return nil, s.fault(at, "is not a direction: write U, D, L or R, with any count after it")
		}
		// In "U → L" the arrow may be a move or a separator.
		if len(path) > 0 && isArrow != usesArrows {
			return nil, s.fault(at, "mixes arrows with letters: write the moves with one or the other")
		}
		usesArrows = isArrow
		count, err := s.count()
		if err != nil {
			return nil, err
		}
		if len(path)+count > maxMoves {
			return nil, s.tooMany(at)
		}
		for range count {
			path = append(path, m)
		}
	}
	return path, nil
}

// count reads what may follow a direction: "2", " 2", "x2" or nothing.
func (s *scanner) count() (int, error) {
	from := s.at
	s.skip(func(r rune) bool { return strings.ContainsRune(" xX×*^", r) })
	at := s.at
	digits := s.digits()
	if digits == "" {
		s.at = from
		return 1, nil
	}
	count, err := strconv.Atoi(digits)
	if err != nil || count < 1 || count >= MaxSide {
		return 0, s.fault(at, fmt.Sprintf("is not a count from 1 to %d", MaxSide-1))
	}
	return count, nil
}

// tileMove is a tile that slides, and where to if the text says so.
type tileMove struct {
	tile     int32
	goes     Move
	directed bool
}

// scanTiles reads "8 7 4", or "8R 7R 4D". In the second form each move may have its number before it.
func scanTiles(text string, greatest int) ([]tileMove, error) {
	s := scanner{text: text}
	var moves []tileMove
	directed := hasDirection(s)
	for s.more() {
		at := s.at
		var digits string
		if greatest < 10 && !directed {
			s.at++
			digits = text[at:s.at]
		} else {
			digits = s.digits()
		}
		if directed && digits == strconv.Itoa(len(moves)+1) && s.more() && unicode.IsDigit(rune(text[s.at])) {
			at = s.at
			digits = s.digits()
		}
		tile, err := strconv.Atoi(digits)
		if err != nil || tile < 1 || tile > greatest {
			return nil, s.fault(at, fmt.Sprintf("is not a tile from 1 to %d", greatest))
		}
		m := tileMove{tile: int32(tile)}
		if directed && s.more() {
			m.goes, _, m.directed = s.direction()
		}
		if directed && !m.directed {
			return nil, s.fault(at, "does not say where the tile goes, as the first move does")
		}
		if len(moves) == maxMoves {
			return nil, s.tooMany(at)
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// hasDirection reports whether a direction follows the first number or two.
func hasDirection(s scanner) bool {
	for range 2 {
		s.more()
		s.digits()
	}
	s.more()
	_, isArrow, ok := s.direction()
	return ok && (!isArrow || strings.ContainsAny(s.text, "↑←↓")) // "8 → 7" is two tiles
}
