package wholefile

import (
	"errors"
	"io"
	"os"
	"runtime"
	"testing"
)

func wantRefusal(t *testing.T, what string, err error) {
	t.Helper()
	if _, is := errors.AsType[*Refusal](err); !is {
		t.Errorf("%s gave %v", what, err)
	}
}

func TestAnInputIsKnownByEveryName(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.WriteFile("in", []byte("mark"), 0o666), os.Mkdir("folder", 0o777), os.Link("in", "hard")))
	names := []string{"in", "./in", "folder/../in", "hard"}
	if runtime.GOOS != "windows" {
		must(t, os.Symlink("../in", "folder/soft"))
		names = append(names, "folder/soft")
	}
	stream, err := os.Open("in")
	must(t, err)
	defer stream.Close()
	var byName, byStream Guard
	byName.Reads("missing", "hard")
	byStream.ReadsStream(stream)
	for _, g := range []*Guard{&byName, &byStream} {
		for _, name := range names {
			wantRefusal(t, name, g.Named(name))
			wantRefusal(t, name, g.Chosen(name, Marked("mark")))
		}
		wantRefusal(t, "the stream", g.Stream(stream, "the output"))
		must(t, errors.Join(g.Named("missing"), g.Stream(os.Stdout, "the output")))
	}
}

func TestOnlyNamedAndOwnFilesAreReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.WriteFile("own", []byte("a mark"), 0o666), os.WriteFile("other", []byte("text"), 0o666), os.Mkdir("folder", 0o777)))
	var g Guard
	must(t, errors.Join(g.Chosen("own", Marked("mark")), g.Chosen("missing", Marked("mark"))))
	wantRefusal(t, "another's file", g.Chosen("other", Marked("mark")))
	wantRefusal(t, "a folder", g.Chosen("folder", Marked("")))
	must(t, errors.Join(g.Named("other"), g.Named("new"), g.Named("folder/new")))
	wantRefusal(t, "a name given twice", g.Named("folder/../new"))
	wantRefusal(t, "a named file", g.Chosen("new", Marked("")))
}

func TestATrialChangesNothing(t *testing.T) {
	dir := t.TempDir()
	must(t, errors.Join(WriteBytes(dir+"/old", []byte("old")), CanWrite(dir+"/old"), CanWrite(dir+"/new")))
	wantOnly(t, dir+"/old", "old")
	if CanWrite(dir) == nil || CanWrite(dir+"/missing/new") == nil {
		t.Error("a bad name passes")
	}
}

func TestOnlyAbandonedTemporaryFilesAreSwept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows waits a minute")
	}
	dir := t.TempDir() + "/"
	must(t, os.WriteFile(dir+"taquin-ABCD2345.tmp", []byte("left by a kill"), 0o666))
	must(t, Write(dir+"taquin-notes.tmp", func(w io.Writer) error {
		sweep(dir, nil) // as another program would
		_, err := io.WriteString(w, "notes")
		return err
	}))
	sweep(dir, nil)
	wantOnly(t, dir+"taquin-notes.tmp", "notes")
}
