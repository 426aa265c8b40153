package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
)

const makeArrays = `
import os, sys, numpy as np
from numpy.lib import format
os.chdir(sys.argv[1])
b = np.array([[1, 2, 3, 4, 0, 5], [4, 5, 0, 1, 2, 3], [1, 2, 3, 4, 0, 5], [1, 2, 3, 4, 5, 0]])
grids = b.reshape(4, 2, 3)
for kind in "i1 u1 <i2 >i2 >u2 <i4 >u4 <i8 >i8 <u8".split():
    for order in "CF":
        np.save(f"good-{kind.replace('<', 'l').replace('>', 'b')}-{order}.npy", np.asarray(grids, kind, order))
for version in 2, 3:
    with open(f"good-{version}.npy", "wb") as file: format.write_array(file, grids, (version, 0))
np.savez("good-alone.npz", grids)
np.savez_compressed("good-goal.npz", boards=np.asfortranarray(b), goal=grids[3], scores=np.array([{}]))
np.savez("good-goals.npz", board=grids, goals=np.repeat(grids[3:], 4, 0), length=[1, 21, 1, 0])
whole = open("good-u1-C.npy", "rb").read()
open("good-earlier.npy", "wb").write(whole.replace(b"(4, 2, 3), }", b"(4,2,3,)}   "))
open("good-unnamed.bin", "wb").write(whole)
np.save("flat.npy", b)
np.savez("first.npz", board=[[[1, 0, 2], [3, 4, 5]]], goal=[[0, 1, 2], [3, 4, 5]])
np.save("float.npy", grids / 1)
np.save("object.npy", np.array([{}, {}]))
np.save("record.npy", np.zeros(3, "i4,i4"))
np.save("line.npy", b[0])
np.save("grid.npy", np.arange(16).reshape(4, 4))
np.save("four.npy", grids[None])
np.save("none.npy", grids[:0])
np.save("twice.npy", grids % 5)
np.savez("names.npz", x=grids, y=grids)
np.savez("state.npz", board=grids, goal_state=grids[0])
np.savez("goal.npz", board=grids, goal=[1, 2, 0])
open("cut.npy", "wb").write(whole[:-6])
open("two.npy", "wb").write(whole + whole)
open("huge.npy", "wb").write(whole.replace(b"(4, 2, 3), }" + b" " * 12, b"(4000000000000, 2, 3), }"))
open("header.npy", "wb").write(whole.replace(b"'descr'", b"'shape'"))
open("text.npy", "w").write("1 2/3 0")
open("cut.npz", "wb").write(open("good-alone.npz", "rb").read()[:-30])
`

func TestBoardsFromNumPy(t *testing.T) {
	dir := t.TempDir()
	testutil.NumPy(t, makeArrays, dir)
	solve := func(args ...string) (string, error) {
		command := exec.Command("solve", args...)
		command.Dir, command.Env = dir, append(os.Environ(), "TAQUIN_DIR="+dir)
		output, err := command.CombinedOutput()
		return string(output), err
	}
	const want = "1 2 3/4 0 5  # 1 move, best: R\n4 5 0/1 2 3  # 21 moves, best: L D\n1 2 3/4 0 5  # 1 move, best: R\n1 2 3/4 5 0  # 0 moves\n"
	args := []string{"dataset"}
	good, _ := filepath.Glob(filepath.Join(dir, "good-*"))
	for _, name := range good {
		args = append(args, "--file", name)
	}
	if got, err := solve(args...); err != nil || len(good) != 27 || got != strings.Repeat(want, len(good)) {
		t.Errorf("%d files give %s (%v)", len(good), got, err)
	}
	for _, c := range [][2]string{
		{"dataset --file flat.npy --size 3x2 --out own.npz", ""},
		{"dataset --file own.npz", want},
		{"study --file own.npz --heuristic manhattan", "4 boards of size 3x2 from own.npz"},
		{"--file first.npz --format json", `"goal":[0,1,2,3,4,5],`},
		{"estimate --file own.npz --heuristic manhattan --format csv", "2,3x2,4 5 0/1 2 3,1 2 3/4 5 0,"},
	} {
		if got, err := solve(strings.Fields(c[0])...); err != nil || !strings.Contains(got, c[1]) {
			t.Errorf("solve %s gives %s (%v)", c[0], got, err)
		}
	}
	for name, cause := range map[string]string{
		"flat.npy": "--size", "float.npy": "type is float ('<f8')", "object.npy": "type is object", "record.npy": "type is a record",
		"line.npy": "shape is (6,)", "grid.npy": "shape is (4, 4)", "four.npy": "shape is (1, 4, 2, 3)", "none.npy": "holds no board",
		"twice.npy": "line 1", "names.npz": `["x" "y"]`, "state.npz": `"goal_state" may hold a goal`, "goal.npz": "goal's shape is (3,)",
		"cut.npy": "cut short", "two.npy": "more data follows", "huge.npy": "the limit is", "header.npy": "its header",
		"text.npy": "does not begin", "cut.npz": "no whole .npz",
	} {
		got, err := solve("--file", name)
		if exit, is := errors.AsType[*exec.ExitError](err); !is || exit.ExitCode() != 2 || !strings.Contains(got, name+": ") || !strings.Contains(got, cause) {
			t.Errorf("%s gives %s (%v), want %q", name, got, err, cause)
		}
	}
}
