package run

import (
	"os"
	"path/filepath"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/search"
)

func TestAJournalOfFormat1IsRead(t *testing.T) {
	dir, board := t.TempDir(), testutil.Square(t, 1, 2, 0, 3)
	text := "\n" + `{"Setup":7,"Board":"1 2/0 3","Result":{"Generated":5}}` + "\n" + `{"Setup":1,"Bo`
	if err := os.WriteFile(filepath.Join(dir, journalName), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	// Without a solver, the search can only be taken over.
	r := &runner{Config: Config{Notify: func(string) {}}, journal: must(openJournal(dir))}
	result, err := r.solve(t.Context(), nil, 7, board, search.Options{})
	if shared := must(r.journal.Close(true)); shared || err != nil || result.Generated != 5 || len(must(os.ReadDir(dir))) > 0 {
		t.Errorf("got %+v (%v)", result, err)
	}
}
