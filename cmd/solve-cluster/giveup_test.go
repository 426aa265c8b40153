package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// testGiveUp leaves a job to a worker that cannot read the tables of one of its goals.
func testGiveUp(t *testing.T, s *site) {
	sound := s.startWorker()
	s.expect(0, "", endlessBoard+"\n"+easyBoard, "submit", "--name", "unreadable", "--partition", weak, "--unit", "200ms", "--lost-after", "4s")
	eventually(t, "an answer", func() bool { return s.status("unreadable").Answered == 1 })
	sound.interrupt(t)

	files, _ := filepath.Glob(filepath.Join(s.dir, "tables", "5x5-*.pdb"))
	if len(files) != 1 || os.Remove(files[0]) != nil || os.Symlink(files[0], files[0]) != nil {
		t.Skip("cannot make a link to itself of", files)
	}
	s.startWorker()
	printed := s.expect(4, "", "", "results", "unreadable", "--wait", "--format", "json")
	if got := decode[result](t, printed); len(got) != 2 || got[0].Status != "limit" || !got[1].Optimal ||
		!strings.Contains(printed, "given up after") || !strings.Contains(printed, filepath.Base(files[0])) {
		t.Errorf("got %s", printed)
	}
}
