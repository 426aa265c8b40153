package batch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"taquin/internal/wholefile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runBatch keeps the values, but only begins the work of an empty one. It returns those that it found.
func runBatch(t *testing.T, path string, finished bool, values map[uint64]string) map[uint64]string {
	t.Helper()
	j, err := OpenJournal[string](path, nil)
	check(t, err)
	found := map[uint64]string{}
	for key, value := range values {
		if earlier, kept := j.Begin(key); kept {
			found[key] = earlier
		} else if value != "" {
			check(t, j.Keep(key, value))
		}
	}
	_, err = j.Close(finished)
	check(t, err)
	return found
}

func wantGone(t *testing.T, path string) {
	t.Helper()
	if text, err := os.ReadFile(path); err == nil {
		t.Errorf("the journal outlives its batch: %q", text)
	}
}

func TestAJournalKeepsOnlyWholeLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "folder", "journal")
	runBatch(t, path, false, map[uint64]string{1: "one\nline", 2: "altered"})
	runBatch(t, path, false, map[uint64]string{3: "cut short"})
	text, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, []byte(strings.Replace(string(text[:len(text)-3]), "altered", "Altered", 1)), 0o666))
	runBatch(t, path, false, map[uint64]string{4: "four"})

	found := runBatch(t, path, true, map[uint64]string{1: "x", 2: "x", 3: "x", 4: "x"})
	if len(found) != 2 || found[1] != "one\nline" || found[4] != "four" {
		t.Errorf("got %v", found)
	}
	wantGone(t, path)
}

func TestAnotherBatchLeavesAJournalAsItWas(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	runBatch(t, path, false, map[uint64]string{1: ""})
	wantGone(t, path)
	runBatch(t, path, false, map[uint64]string{1: "one", 2: ""})
	want, err := os.ReadFile(path)
	check(t, err)
	for _, other := range []map[uint64]string{{}, {3: "three"}, {1: "one"}, {2: "", 3: "three"}} {
		runBatch(t, path, true, other)
		if got, err := os.ReadFile(path); string(got) != string(want) {
			t.Fatalf("%v made %q of %q (%v)", other, got, want, err)
		}
	}
	runBatch(t, path, true, map[uint64]string{1: "one", 2: "two", 3: "three"})
	wantGone(t, path)
}

func TestAFileOfAnotherKindIsNoJournal(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	for text, foreign := range map[string]bool{"": false, "\n12ab": false, "\n12345678 1 {": false, "my answers\n": true, "\nmine": true, "12 34": true} {
		check(t, os.WriteFile(path, []byte(text), 0o666))
		_, err := OpenJournal[string](path, nil)
		if _, refused := errors.AsType[*wholefile.Refusal](err); refused != foreign {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestABatchGoesOnKeepingAfterAnotherHasEnded(t *testing.T) {
	for _, before := range []string{"", "one"} {
		path := filepath.Join(t.TempDir(), "journal")
		j, err := OpenJournal[string](path, nil)
		check(t, err)
		j.Begin(1)
		if before != "" {
			check(t, j.Keep(1, before))
		}
		runBatch(t, path, true, map[uint64]string{3: "three"})
		j.Begin(2)
		check(t, j.Keep(2, "two"))
		_, err = j.Close(false)
		check(t, err)
		if found := runBatch(t, path, true, map[uint64]string{1: "", 2: ""}); found[1] != before || found[2] != "two" {
			t.Errorf("got %v", found)
		}
	}
}
