package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"taquin/internal/wholefile"
)

func allPlatforms() []string {
	return []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
}

// release is one version of a checkout.
type release struct {
	root, version string
	platforms     []string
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
	r := &release{root, version, slices.DeleteFunc(allPlatforms(), unwanted), time.Now()}
	if version == "" {
		var err error
		r.version, err = r.run(nil, "git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			return nil, fmt.Errorf("%w\nName the release with -version", err)
		}
	}
	if !validVersion.MatchString(r.version) {
		return nil, fmt.Errorf("the version %q may have only letters, digits and . + _ -", r.version)
	}
	committed, _ := r.run(nil, "git", "log", "-1", "--format=%ct") // a copy without git gets today's date
	if seconds, err := strconv.ParseInt(committed, 10, 64); err == nil {
		r.date = time.Unix(seconds, 0).UTC()
	}
	return r, nil
}

// run returns what a program prints, when run in the root with some further settings.
func (r *release) run(settings []string, program string, args ...string) (string, error) {
	var messages bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = r.root, append(os.Environ(), settings...), &messages
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, args[0], err, bytes.TrimSpace(messages.Bytes()))
	}
	return strings.TrimSpace(string(printed)), nil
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
	// The levels are fixed, so that the builder's own settings cannot shut older processors out.
	settings := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	files, err := r.contents(settings)
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"taquin", r.version, system, processor}, "-")
	pack, ending := packTar, ".tar.gz"
	if system == "windows" {
		pack, ending = packZip, ".zip"
	}
	var packed bytes.Buffer
	err = pack(&packed, folder, files, r.date)
	return folder + ending, packed.Bytes(), err
}
