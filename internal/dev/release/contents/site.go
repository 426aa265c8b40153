package contents

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
)

// ServiceWorker is the name of the site's script that lists all its other files.
const ServiceWorker = "offline.js"

const solver = "solver.wasm.gz"

// contentPolicy is in the page, since a file host sends no headers of ours.
const contentPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'"

// Site returns the static site: the page of solve serve, with the solver in WebAssembly.
func (c Checkout) Site() (Files, error) {
	const program, charset = "./internal/app/browser", `<meta charset="utf-8">`
	c.settings = []string{"GOOS=js", "GOARCH=wasm", "GOWASM="}
	files, goRoot, err := c.compile(program)
	if err != nil {
		return nil, err
	}
	wasm := files[path.Base(program)].Data
	delete(files, path.Base(program))
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, packErr := packer.Write(wasm)
	// This script starts the solver, and must be of the same Go.
	starter, readErr := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err := errors.Join(packErr, packer.Close(), readErr); err != nil {
		return nil, err
	}
	files[solver], files["js/wasm_exec.js"] = &fstest.MapFile{Data: packed.Bytes()}, &fstest.MapFile{Data: starter}
	// The second folder's files replace the first's.
	for _, dir := range []string{"internal/app/web/page", program + "/site"} {
		if err := add(files, filepath.Join(c.Root, dir), 0o644, "."); err != nil {
			return nil, err
		}
	}
	before, after, found := bytes.Cut(files["index.html"].Data, []byte(charset))
	if !found {
		return nil, errors.New("index.html has no " + charset + " for the content policy to follow")
	}
	files["index.html"].Data = fmt.Appendf(nil, "%s%s\n<meta http-equiv=\"Content-Security-Policy\" content=%q>%s", before, charset, contentPolicy, after)
	listForOffline(files, wasm)
	return files, nil
}

// listForOffline gives the service worker each file's digest, by which it knows a stale one, and so changes it when they do.
func listForOffline(files Files, wasm []byte) {
	integrity := func(content []byte) string {
		digest := sha256.Sum256(content)
		return "sha256-" + base64.StdEncoding.EncodeToString(digest[:])
	}
	digests := map[string]string{}
	for name, file := range files {
		if name != ServiceWorker {
			digests["./"+strings.TrimSuffix(name, "index.html")] = integrity(file.Data)
		}
	}
	// Some hosts have the browser unpack the solver.
	digests["./"+solver] += " " + integrity(wasm)
	list, _ := json.Marshal(digests) // strings cannot fail
	version := sha256.Sum256(slices.Concat(list, files[ServiceWorker].Data))
	files[ServiceWorker].Data = fmt.Appendf(nil, "const version = \"%x\";\nconst digests = %s;\n\n%s", version[:8], list, files[ServiceWorker].Data)
}

// Bytes returns the size of all the files.
func Bytes(files Files) (bytes int64) {
	for _, file := range files {
		bytes += int64(len(file.Data))
	}
	return bytes
}
