//go:build !linux && !js

package machine

import "math"

func roomUnderLimits() int64 { return math.MaxInt64 }
