package store_test

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"

	"taquin/internal/table/file"
	"taquin/internal/table/tableset"
)

func TestALimitOfAddressSpaceIsNotDamage(t *testing.T) {
	if !inOwnProcess(t) {
		return
	}
	f := newFolder(t)
	// With a hole at its end the file is as sound as before, but too long to map.
	const limit = 16 << 30
	must(t, os.Truncate(f.path, 2*limit))
	must(t, f.store().Verify(background, f.set.Specs[0], false))
	must(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}))

	_, loadErr := f.set.Load(background, f.store(), tableset.Always)
	_, buildErr := f.store().Build(background, f.set.Specs, false)
	for _, err := range []error{loadErr, buildErr, f.store().Verify(background, f.set.Specs[0], false)} {
		if !errors.Is(err, syscall.ENOMEM) || errors.Is(err, file.ErrDamaged) || strings.Contains(err.Error(), "pdbgen") {
			t.Errorf("got %v, want the lack of memory and no advice to rebuild", err)
		}
	}
	if info, err := os.Stat(f.path); err != nil || info.Size() != 2*limit {
		t.Errorf("the table was replaced (%v)", err)
	}
}
