package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"taquin/internal/dev/release/contents"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// smallCheckout has Taquin's layout and its package version, but builds in a moment.
func smallCheckout(t *testing.T) string {
	version, err := os.ReadFile("../../version/version.go")
	check(t, err)
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":                      "module taquin\n\ngo 1.26.0\n",
		"README.md":                   "readme",
		"docs/solve.md":               "manual",
		"internal/version/version.go": string(version),
		"cmd/solve/main.go":           "package main\n\nimport \"taquin/internal/version\"\n\nfunc main() { print(version.String()) }\n",
	} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		check(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
	return root
}

func TestReleaseForThisMachine(t *testing.T) {
	platform := runtime.GOOS + "/" + runtime.GOARCH
	if !slices.Contains(allPlatforms(), platform) {
		t.Skip("skipped: there is no release for " + platform)
	}
	r, err := newRelease(smallCheckout(t), "v9.8.7", []string{platform})
	check(t, err)
	out := t.TempDir()
	check(t, r.write(out, io.Discard))

	sums, err := os.ReadFile(filepath.Join(out, "SHA256SUMS"))
	check(t, err)
	sum, name, _ := strings.Cut(strings.TrimSpace(string(sums)), "  ")
	archive, err := os.ReadFile(filepath.Join(out, name))
	check(t, err)
	if sum != fmt.Sprintf("%x", sha256.Sum256(archive)) {
		t.Errorf("the checksum of %s is wrong", name)
	}

	folder, unpack, program := "taquin-v9.8.7-"+runtime.GOOS+"-"+runtime.GOARCH+"/", unpackTar, "solve"
	if runtime.GOOS == "windows" {
		unpack, program = unpackZip, "solve.exe"
	}
	var names []string
	for _, f := range unpack(t, archive) {
		if f.mode.IsDir() {
			continue
		}
		names = append(names, strings.TrimPrefix(f.name, folder))
		check(t, os.WriteFile(filepath.Join(out, filepath.Base(f.name)), []byte(f.content), f.mode))
	}
	if want := []string{"NOTICES.txt", "README.md", "docs/solve.md", program}; !slices.Equal(names, want) {
		t.Errorf("the archive has %v, want %v", names, want)
	}
	if printed, err := exec.Command(filepath.Join(out, program)).CombinedOutput(); string(printed) != "v9.8.7" {
		t.Errorf("the program's version is %q: %v", printed, err)
	}
}

func TestBothFormatsKeepNamesModesAndContents(t *testing.T) {
	files := contents.Files{"solve": {Data: []byte("program"), Mode: 0o755}, "docs/a.md": {Data: []byte("page"), Mode: 0o644}}
	want := []file{{"top/", fs.ModeDir | 0o755, ""}, {"top/docs/", fs.ModeDir | 0o755, ""}, {"top/docs/a.md", 0o644, "page"}, {"top/solve", 0o755, "program"}}
	for asZip, unpack := range map[bool]func(*testing.T, []byte) []file{false: unpackTar, true: unpackZip} {
		name, archive, err := pack(files, "top", time.Now(), asZip)
		check(t, err)
		if got := unpack(t, archive); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	root := smallCheckout(t)
	for message, c := range map[string]struct{ root, version, platform string }{
		"plan9/386":         {root, "v1", "plan9/386"},
		"only letters":      {root, "v1 -X a=b", "linux/amd64"},
		"repository's root": {t.TempDir(), "v1", "linux/amd64"},
	} {
		if _, err := newRelease(c.root, c.version, []string{c.platform}); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("want %q, got %v", message, err)
		}
	}
}

func TestAnotherSiteIsNotReplaced(t *testing.T) {
	files := contents.Files{"index.html": {Data: []byte("new")}}
	for _, c := range []struct {
		page, worker string
		allowed      bool
	}{{"mine", "", false}, {"mine", "my worker", false}, {"new", "", true}, {"old", "const version = \"1\";\nconst digests = {}", true}} {
		out := t.TempDir()
		check(t, os.WriteFile(filepath.Join(out, "index.html"), []byte(c.page), 0o666))
		if c.worker != "" {
			check(t, os.WriteFile(filepath.Join(out, contents.ServiceWorker), []byte(c.worker), 0o666))
		}
		if err := checkSiteFolder(out, files); (err == nil) != c.allowed {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

type file struct {
	name    string
	mode    fs.FileMode
	content string
}

func unpackTar(t *testing.T, content []byte) (files []file) {
	plain, err := gzip.NewReader(bytes.NewReader(content))
	check(t, err)
	for archive := tar.NewReader(plain); ; {
		header, err := archive.Next()
		if err == io.EOF {
			return files
		}
		check(t, err)
		member, err := io.ReadAll(archive)
		check(t, err)
		files = append(files, file{header.Name, header.FileInfo().Mode(), string(member)})
	}
}

func unpackZip(t *testing.T, content []byte) (files []file) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	check(t, err)
	for _, header := range archive.File {
		opened, err := header.Open()
		check(t, err)
		member, err := io.ReadAll(opened)
		check(t, err)
		files = append(files, file{header.Name, header.Mode(), string(member)})
	}
	return files
}
