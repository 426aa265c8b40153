package batch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAJournalKeepsOnlyWholeLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "folder", "journal")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	keep := func(values map[uint64]string) {
		j, err := OpenJournal[string](path)
		check(err)
		for key, value := range values {
			check(j.Keep(key, value))
		}
		check(j.Close(false))
	}
	keep(map[uint64]string{1: "one\nline", 2: "altered"})
	keep(map[uint64]string{3: "cut short"})
	text, err := os.ReadFile(path)
	check(err)
	check(os.WriteFile(path, []byte(strings.Replace(string(text[:len(text)-3]), "altered", "Altered", 1)), 0o666))
	keep(map[uint64]string{4: "four"})

	j, err := OpenJournal[string](path)
	check(err)
	for key, want := range map[uint64]string{1: "one\nline", 2: "", 3: "", 4: "four"} {
		if got, found := j.Find(key); got != want || found != (want != "") {
			t.Errorf("key %d: got %q, %t", key, got, found)
		}
	}
	check(j.Close(true))
	if _, err := os.Stat(path); err == nil {
		t.Error("the journal outlives its batch")
	}
}
