package released

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../../.."

var (
	goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")
	// quotedName is a name of the library in a doc's prose.
	quotedName = regexp.MustCompile("`(puzzle|data|pdb|search|study)((?:\\.[A-Z]\\w*)+)")
)

// preamble is what an example that is no whole program may take as given.
const preamble = `package main
import ("context"; "fmt"; "log"; "time"; "taquin/data"; "taquin/pdb"; "taquin/puzzle"; "taquin/search"; "taquin/study")
var (ctx context.Context; board, goal puzzle.Board; solver *search.Solver)
func main() {
`

// publicImporter offers the standard library and the public packages, as the compiler has built them.
func publicImporter(t *testing.T, files *token.FileSet) types.Importer {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", "net/http", "./data", "./pdb", "./puzzle", "./search", "./study")
	list.Dir, list.Stderr = root, t.Output()
	listing, err := list.Output()
	must(t, err)
	exports := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		if path, export, _ := strings.Cut(strings.TrimSpace(line), "="); !strings.HasPrefix(path, "taquin/internal") {
			exports[path] = export
		}
	}
	return importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}

func TestTheDocsGoCompiles(t *testing.T) {
	files := token.NewFileSet()
	packages := publicImporter(t, files)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	examples, names := 0, 0
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, block := range goBlock.FindAllStringSubmatch(string(text), -1) {
			examples++
			source, whole := block[1], strings.HasPrefix(block[1], "package ")
			if !whole {
				source = preamble + strings.ReplaceAll(source, "…", "panic(0)") + "}"
			}
			file, err := parser.ParseFile(files, page, source, 0)
			must(t, err)
			config := types.Config{Importer: packages, Error: func(err error) {
				if whole || !strings.Contains(err.Error(), "not used") {
					t.Error(err)
				}
			}}
			_, _ = config.Check("main", files, []*ast.File{file}, nil) // Error has them all
		}
		for _, name := range quotedName.FindAllStringSubmatch(string(text), -1) {
			names++
			pkg, err := packages.Import("taquin/" + name[1])
			must(t, err)
			if !has(pkg, strings.Split(name[2], ".")[1:]) {
				t.Errorf("%s speaks of %s%s, which does not exist", page, name[1], name[2])
			}
		}
	}
	if examples < 3 || names < 3 {
		t.Errorf("only %d examples and %d names were found", examples, names)
	}
}

// has reports whether a package has a name, and that has the fields or methods that follow.
func has(pkg *types.Package, path []string) bool {
	object := pkg.Scope().Lookup(path[0])
	for _, member := range path[1:] {
		if object != nil {
			object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, member)
		}
	}
	return object != nil
}
