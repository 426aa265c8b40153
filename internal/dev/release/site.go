package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"taquin/internal/dev/release/contents"
	"taquin/internal/text"
	"taquin/internal/wholefile"
)

// writeSite puts the static site in a folder. It leaves other files there alone.
func (r *release) writeSite(out string, progress io.Writer) error {
	files, err := r.Site()
	if err != nil {
		return err
	}
	if err := checkSiteFolder(out, files); err != nil {
		return err
	}
	// Browsers take a new service worker to mean that the whole of a new version is there.
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == contents.ServiceWorker })
	for _, name := range append(names, contents.ServiceWorker) {
		path := filepath.Join(out, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := wholefile.WriteBytes(path, files[name].Data); err != nil {
			return err
		}
	}
	fmt.Fprintf(progress, "%s: %s, %s\n", out, text.Plural(len(files), "file"), text.Bytes(contents.Bytes(files)))
	return nil
}

// checkSiteFolder refuses to replace the files of anything but this site, which is known by its service worker.
func checkSiteFolder(out string, files contents.Files) error {
	var guard wholefile.Guard
	worker := filepath.Join(out, contents.ServiceWorker)
	if _, err := os.Stat(worker); err == nil {
		return guard.Chosen(worker, wholefile.Marked("\nconst digests = "))
	}
	for name, file := range files {
		if err := guard.Chosen(filepath.Join(out, filepath.FromSlash(name)), wholefile.Equal(file.Data)); err != nil {
			return err
		}
	}
	return nil
}
