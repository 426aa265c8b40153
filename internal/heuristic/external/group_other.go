//go:build !unix && !windows

package external

import (
	"errors"
	"os/exec"
)

func startInGroup(*exec.Cmd) (*group, error) { return nil, errors.ErrUnsupported }
