// Package site builds the static site: the page of solve serve, with the solver in WebAssembly.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Program is the package that the site runs, and Settings choose its platform.
const Program = "./internal/app/browser"

// Settings returns the environment in which [Program] builds.
func Settings() []string { return []string{"GOOS=js", "GOARCH=wasm", "GOWASM="} }

// Solver is the name of the compiled program, and ServiceWorker of the script that lists all the other files.
const (
	Solver        = "solver.wasm.gz"
	ServiceWorker = "offline.js"
)

// contentPolicy is in the page, since a file host sends no headers of ours.
const contentPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'"

// Files maps names, with slashes, to contents.
type Files map[string][]byte

// Build returns the site of the checkout at root.
func Build(root, version string) (Files, error) {
	files := Files{}
	// The second folder's files replace the first's.
	for _, dir := range []string{"internal/app/web/page", Program + "/site"} {
		if err := files.add(os.DirFS(filepath.Join(root, dir))); err != nil {
			return nil, fmt.Errorf("reading %s: %w", dir, err)
		}
	}
	wasm, err := files.compile(root, version)
	if err != nil {
		return nil, err
	}
	const charset = `<meta charset="utf-8">`
	before, after, found := bytes.Cut(files["index.html"], []byte(charset))
	if !found {
		return nil, errors.New("index.html has no " + charset + " for the content policy to follow")
	}
	files["index.html"] = fmt.Appendf(nil, "%s%s\n<meta http-equiv=\"Content-Security-Policy\" content=%q>%s", before, charset, contentPolicy, after)
	files.listForOffline(wasm)
	return files, nil
}

func (f Files) add(folder fs.FS) error {
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

// compile adds the solver, and the script of the same Go that starts it. It returns the solver unpacked.
func (f Files) compile(root, version string) (wasm []byte, err error) {
	built, err := os.MkdirTemp("", "taquin-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(built)
	program := filepath.Join(built, "solver.wasm")
	if _, err := goCommand(root, "build", "-trimpath", "-ldflags", "-s -w -X taquin/internal/version.release="+version, "-o", program, Program); err != nil {
		return nil, err
	}
	goRoot, err := goCommand(root, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	f["js/wasm_exec.js"], err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	wasm, err = os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(wasm)
	err = errors.Join(err, packer.Close())
	f[Solver] = packed.Bytes()
	return wasm, err
}

func goCommand(root string, args ...string) (string, error) {
	var messages bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = root, append(os.Environ(), Settings()...), &messages
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(messages.Bytes()))
	}
	return strings.TrimSpace(string(printed)), nil
}

// listForOffline gives the service worker each file's digest, by which it knows a stale one, and so changes it when they do.
func (f Files) listForOffline(wasm []byte) {
	integrity := func(content []byte) string {
		digest := sha256.Sum256(content)
		return "sha256-" + base64.StdEncoding.EncodeToString(digest[:])
	}
	digests := map[string]string{}
	for name, content := range f {
		if name != ServiceWorker {
			digests["./"+strings.TrimSuffix(name, "index.html")] = integrity(content)
		}
	}
	// Some hosts have the browser unpack the solver.
	digests["./"+Solver] += " " + integrity(wasm)
	list, _ := json.Marshal(digests) // strings cannot fail
	version := sha256.Sum256(slices.Concat(list, f[ServiceWorker]))
	f[ServiceWorker] = fmt.Appendf(nil, "const version = \"%x\";\nconst digests = %s;\n\n%s", version[:8], list, f[ServiceWorker])
}

// Bytes returns the size of all the files.
func (f Files) Bytes() (bytes int64) {
	for _, content := range f {
		bytes += int64(len(content))
	}
	return bytes
}
