//go:build !unix && !windows

package external

import (
	"errors"
	"os/exec"
)

func startInGroup(*exec.Cmd) (killAll func(), err error) { return nil, errors.ErrUnsupported }
