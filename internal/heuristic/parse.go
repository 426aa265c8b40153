package heuristic

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"taquin/internal/table/tableset"
)

// maxTerms is far above real use. Each term adds to the size of a node.
const maxTerms = 16

const pathmaxOption = "bpmx"

// Parser reads specs such as "pdb:7-8:min+walking-distance": terms joined by
// "+", each a name and then options after colons.
type Parser struct {
	// Defaults holds for what a [PDB] term leaves open.
	Defaults tableset.Choice
	// Batches are further heuristics that a term may name.
	Batches []Batch
	// Option, if set, is offered every option first, and reports whether it took it.
	Option func(word string) (taken bool, err error)
	// Options names those that Option takes, for a message.
	Options string
}

// Parse reads a spec, in any letter case.
func (p Parser) Parse(text string) (Spec, error) {
	parts := splitTerms(strings.ToLower(text))
	if len(parts) > maxTerms {
		return nil, fmt.Errorf("%d heuristics are joined by +, and the limit is %d", len(parts), maxTerms)
	}
	spec, names := make(Spec, len(parts)), Names()
	for _, b := range p.Batches {
		names = append(names, b.Name)
	}
	for i, part := range parts {
		words := strings.Split(part, ":")
		name := strings.TrimSpace(words[0])
		n := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
		switch {
		case n < 0:
			return nil, fmt.Errorf("%q is not one of %s; write a partition as in pdb:7-8", name, strings.Join(names, ", "))
		case n < len(entries):
			spec[i] = Term{Entry: entries[n], Tables: p.Defaults}
		default:
			spec[i] = p.Batches[n-len(entries)].term()
		}
		if err := p.applyAll(words[1:], &spec[i]); err != nil {
			return nil, err
		}
	}
	return spec, nil
}

// splitTerms splits at each plus before a letter. The others belong to partitions.
func splitTerms(text string) (terms []string) {
	for i, part := range strings.Split(text, "+") {
		first, _ := utf8.DecodeRuneInString(strings.TrimSpace(part))
		if i == 0 || unicode.IsLetter(first) {
			terms = append(terms, part)
		} else {
			terms[len(terms)-1] += "+" + part
		}
	}
	return terms
}

func (p Parser) applyAll(words []string, term *Term) error {
	for i := range words {
		words[i] = strings.TrimSpace(words[i])
		if err := p.apply(words[i], term); err != nil {
			return err
		}
	}
	if term.Tables.Compress > 0 {
		if slices.Contains(words, tableset.ZeroAware.String()) {
			return fmt.Errorf("%s%d takes tables of the kind min, not zero-aware", tableset.CompressOption, term.Tables.Compress)
		}
		term.Tables.Kind = tableset.Classic
	}
	return nil
}

func (p Parser) apply(word string, term *Term) error {
	if p.Option != nil {
		taken, err := p.Option(word)
		if taken || err != nil {
			return err
		}
	}
	kind, notKind := tableset.ParseKind(word)
	factor, compresses := strings.CutPrefix(word, tableset.CompressOption)
	switch {
	case word == pathmaxOption:
		term.Pathmax = true
		return nil
	case word == tableset.DualOption:
		term.Tables.Dual = true
	case compresses:
		entries, err := strconv.Atoi(factor)
		if err != nil || entries < 1 || term.Tables.Compress > 0 {
			return fmt.Errorf("%q: give one number of entries, from 1 up, as in compress-4", word)
		}
		term.Tables.Compress = entries
	case word == "mirror" || word == "no-mirror":
		term.Tables.NoMirror = word == "no-mirror"
	case notKind == nil:
		term.Tables.Kind = kind
	case word != "" && word[0] >= '0' && word[0] <= '9':
		term.Tables.Partition = word
	default:
		return fmt.Errorf("unknown option %q: give a partition, %szero-aware, min, mirror, no-mirror, compress-K, dual or bpmx", word, p.Options)
	}
	if !term.UsesTables() {
		return fmt.Errorf("the option %q suits only pdb", word)
	}
	return nil
}

// SplitList splits a list of specs, each of which may have a label before "=".
// Partitions hold commas too, but never before a letter or a label.
func SplitList(text string) (items []string) {
	start := 0
	for _, match := range regexp.MustCompile(`,\s*(\pL|[^,:=]*=)`).FindAllStringIndex(text, -1) {
		items, start = append(items, strings.TrimSpace(text[start:match[0]])), match[0]+1
	}
	return append(items, strings.TrimSpace(text[start:]))
}
