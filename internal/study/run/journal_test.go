package run

import (
	"errors"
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
	j := must(openJournal(dir, nil))
	result, err := j.solve(7, board, func() (search.Result, error) { return search.Result{}, errors.New("it searches again") })
	if err = errors.Join(err, j.close(true)); err != nil || result.Generated != 5 || len(must(os.ReadDir(dir))) > 0 {
		t.Errorf("got %+v (%v)", result, err)
	}
}
