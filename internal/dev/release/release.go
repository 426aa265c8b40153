package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"taquin/internal/dev/release/contents"
	"taquin/internal/wholefile"
)

func allPlatforms() []string {
	return []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
}

// release is one version of a checkout.
type release struct {
	contents.Checkout
	platforms []string
	// date is the last commit's, so that two builds of it give the same archives.
	date time.Time
}

// A version goes into file names and the linker's flags.
var validVersion = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.+_-]*$`)

func newRelease(root, version string, platforms []string) (*release, error) {
	for _, platform := range platforms {
		if !slices.Contains(allPlatforms(), platform) {
			return nil, fmt.Errorf("the platform %q is not one of %s", platform, strings.Join(allPlatforms(), ", "))
		}
	}
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil {
		return nil, errors.New("run this from the repository's root")
	}
	unwanted := func(platform string) bool { return !slices.Contains(platforms, platform) }
	r := &release{contents.Checkout{Root: root, Version: version}, slices.DeleteFunc(allPlatforms(), unwanted), time.Now()}
	if version == "" {
		var err error
		r.Version, err = r.Run("git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			return nil, fmt.Errorf("%w\nName the release with -version", err)
		}
	}
	if !validVersion.MatchString(r.Version) {
		return nil, fmt.Errorf("the version %q may have only letters, digits and . + _ -", r.Version)
	}
	committed, _ := r.Run("git", "log", "-1", "--format=%ct") // a copy without git gets today's date
	seconds, err := strconv.ParseInt(committed, 10, 64)
	if err == nil {
		r.date = time.Unix(seconds, 0).UTC()
	}
	return r, nil
}

// write puts the archives and their checksums in a folder, and lists them on progress.
func (r *release) write(out string, progress io.Writer) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	if err := new(wholefile.Guard).Chosen(filepath.Join(out, "SHA256SUMS"), wholefile.Marked("  taquin-")); err != nil {
		return err
	}
	save := func(name string, content []byte) error {
		path := filepath.Join(out, name)
		fmt.Fprintln(progress, path)
		return wholefile.WriteBytes(path, content)
	}
	var sums []byte
	for _, platform := range r.platforms {
		name, content, err := r.archive(platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := save(name, content); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
	}
	return save("SHA256SUMS", sums)
}

func (r *release) archive(platform string) (name string, content []byte, err error) {
	system, processor, _ := strings.Cut(platform, "/")
	files, err := r.Archive(system, processor)
	if err != nil {
		return "", nil, err
	}
	return pack(files, strings.Join([]string{"taquin", r.Version, system, processor}, "-"), r.date, system == "windows")
}

// pack puts files into a folder in an archive, which it names after that folder.
func pack(files contents.Files, folder string, date time.Time, asZip bool) (name string, content []byte, err error) {
	members := contents.Files{}
	for name, file := range files {
		members[folder+"/"+name] = &fstest.MapFile{Data: file.Data, Mode: file.Mode, ModTime: date}
		for dir := path.Dir(folder + "/" + name); dir != "."; dir = path.Dir(dir) {
			members[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: date}
		}
	}
	var packed bytes.Buffer
	if asZip {
		archive := zip.NewWriter(&packed)
		err = errors.Join(archive.AddFS(members), archive.Close())
		return folder + ".zip", packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	err = errors.Join(archive.AddFS(members), archive.Close(), compressed.Close())
	return folder + ".tar.gz", packed.Bytes(), err
}
