package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// file is one member of an archive.
type file struct {
	name    string // with slashes
	mode    fs.FileMode
	content []byte
}

// contents returns the programs of the platform that settings name, the manual and the notices.
func (r *release) contents(settings []string) ([]file, error) {
	built, err := os.MkdirTemp("", "taquin-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(built)
	linker := "-s -w -X taquin/internal/version.release=" + r.version
	if _, err := r.run(settings, "go", "build", "-trimpath", "-ldflags", linker, "-o", built, "./cmd/..."); err != nil {
		return nil, err
	}
	programs, err := readFiles(built, 0o755, "*")
	if err != nil {
		return nil, err
	}
	manual, err := readFiles(r.root, 0o644, "README.md", "LICENSE*", "docs")
	if err != nil {
		return nil, err
	}
	notices, err := r.notices(settings, "./cmd/...")
	return slices.Concat(programs, manual, []file{notices}), err
}

// readFiles returns the files of a folder that match some patterns, or lie below a match.
func readFiles(dir string, mode fs.FileMode, patterns ...string) (files []file, err error) {
	folder := os.DirFS(dir)
	read := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files = append(files, file{name, mode, content})
		return err
	}
	for _, pattern := range patterns {
		matches, err := fs.Glob(folder, pattern)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			if err := fs.WalkDir(folder, match, read); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// notices gathers the licences of Go and of the linked modules, most of which ask to go with a binary.
func (r *release) notices(settings []string, programs string) (file, error) {
	modules, err := r.run(settings, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}\n{{end}}{{end}}", programs)
	if err != nil {
		return file{}, err
	}
	goRoot, err := r.run(nil, "go", "env", "GOROOT")
	if err != nil {
		return file{}, err
	}
	var text []byte
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(strings.TrimSpace("Go "+goRoot+"\n"+modules), "\n"))) {
		module, dir, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return file{}, fmt.Errorf("the licence of %s: %w", module, err)
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) {
				continue
			}
			notice, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return file{}, err
			}
			text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n", module, entry.Name(), notice)
		}
	}
	return file{"NOTICES.txt", 0o644, text}, nil
}
