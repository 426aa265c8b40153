// Package layers has the test that holds the module to the layers of docs/architecture.md.
package layers

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

// layers has the folders of each layer. A package may import its own layer and those before it.
var layers = [][]string{
	{"puzzle", "internal/grid", "internal/machine", "internal/invalid", "internal/batch", "internal/stats", "internal/text", "internal/version", "internal/wholefile"},
	{"data"},
	{"pdb", "internal/table"},
	{"internal/heuristic", "internal/engine"},
	{"search"},
	{"study", "internal/study"},
	{"cmd", "internal/app"},
	{"internal/dev"},
}

// layerOf gives a package the layer of the nearest folder around it that has one, or -1.
func layerOf(pkg string) int {
	for dir := strings.TrimPrefix(pkg, "taquin/"); dir != "."; dir = path.Dir(dir) {
		if layer := slices.IndexFunc(layers, func(dirs []string) bool { return slices.Contains(dirs, dir) }); layer >= 0 {
			return layer
		}
	}
	return -1
}

func TestImportsKeepToTheLayers(t *testing.T) {
	// Between them, these have every file with a build constraint.
	for _, target := range [][]string{{"GOOS=linux", "GOARCH=amd64"}, {"GOOS=windows", "GOARCH=arm64"}, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-e", "-f", "{{.ImportPath}} {{or .Name `none`}} {{join .Imports ` `}}", "./...")
		list.Dir, list.Env, list.Stderr = root, append(os.Environ(), target...), t.Output()
		listing, err := list.Output()
		if err != nil || !strings.Contains(string(listing), " taquin/puzzle") {
			t.Fatalf("go list gave %q (%v)", listing, err)
		}
		for line := range strings.Lines(string(listing)) {
			fields := strings.Fields(line)
			pkg, name, imports := fields[0], fields[1], fields[2:]
			// Having read the folder, the test is not taken from the cache once a file there changes.
			_, _ = os.ReadDir(filepath.Join(root, strings.TrimPrefix(pkg, "taquin/")))
			layer := layerOf(pkg)
			if layer < 0 {
				t.Errorf("%s is in no layer", pkg)
				continue
			}
			if name == "main" {
				// A generator lies beside what it writes, but is a program, which nothing can import.
				layer = max(layer, layerOf("cmd"))
			}
			for _, imported := range imports {
				if strings.HasPrefix(imported, "taquin/") && layerOf(imported) > layer {
					t.Errorf("%v: %s imports %s, of a later layer", target, pkg, imported)
				}
			}
		}
	}
}

func TestInternalHasFewFolders(t *testing.T) {
	const most = 15
	entries, err := os.ReadDir(filepath.Join(root, "internal"))
	if folders := slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() }); err != nil || len(folders) > most {
		t.Errorf("internal has %d folders, want at most %d (%v)", len(folders), most, err)
	}
}
