// Package contents builds the files that are released: those of each platform's archive, and the static site.
package contents

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
)

// Files maps names, with slashes, to files and folders.
type Files = fstest.MapFS

// Checkout is one version of the repository.
type Checkout struct {
	Root, Version string
	// settings are the environment that chooses a platform.
	settings []string
}

// Run returns what a program prints, when run in the root.
func (c Checkout) Run(program string, args ...string) (string, error) {
	var messages bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = c.Root, append(os.Environ(), c.settings...), &messages
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, args[0], err, bytes.TrimSpace(messages.Bytes()))
	}
	return strings.TrimSpace(string(printed)), nil
}

// Archive returns the programs of a platform, their notices and the manual.
func (c Checkout) Archive(system, processor string) (Files, error) {
	// The levels are fixed, so that the builder's own settings cannot shut older processors out.
	c.settings = []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	files, _, err := c.compile("./cmd/...")
	if err != nil {
		return nil, err
	}
	return files, add(files, c.Root, 0o644, "README.md", "LICENSE*", "docs")
}

// compile returns some programs with their notices, and the folder of the Go that built them.
func (c Checkout) compile(programs string) (files Files, goRoot string, err error) {
	built, err := os.MkdirTemp("", "taquin-release")
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(built)
	linker := "-s -w -X taquin/internal/version.release=" + c.Version
	if _, err := c.Run("go", "build", "-trimpath", "-ldflags", linker, "-o", built, programs); err != nil {
		return nil, "", err
	}
	goRoot, err = c.Run("go", "env", "GOROOT")
	if err != nil {
		return nil, "", err
	}
	notices, err := c.notices(goRoot, programs)
	files = Files{"NOTICES.txt": {Data: notices, Mode: 0o644}}
	return files, goRoot, errors.Join(err, add(files, built, 0o755, "*"))
}

// add reads the files of a folder that match some patterns, or lie below a match.
func add(files Files, dir string, mode fs.FileMode, patterns ...string) error {
	folder := os.DirFS(dir)
	read := func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Mode: mode}
			files[name].Data, err = fs.ReadFile(folder, name)
		}
		return err
	}
	for _, pattern := range patterns {
		matches, _ := fs.Glob(folder, pattern) // it fails only for a malformed pattern
		for _, match := range matches {
			if err := fs.WalkDir(folder, match, read); err != nil {
				return fmt.Errorf("reading %s: %w", dir, err)
			}
		}
	}
	return nil
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// notices gathers the licences of Go and of the linked modules, most of which ask to go with a binary.
func (c Checkout) notices(goRoot, programs string) (text []byte, err error) {
	modules, err := c.Run("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}\n{{end}}{{end}}", programs)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(strings.TrimSpace("Go "+goRoot+"\n"+modules), "\n"))) {
		module, dir, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, fmt.Errorf("the licence of %s: %w", module, err)
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) {
				continue
			}
			notice, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n", module, entry.Name(), notice)
		}
	}
	return text, nil
}
