// Package version tells which build of Taquin is running.
package version

import "runtime/debug"

// release is set at link time: -ldflags "-X taquin/internal/version.release=v1.2.3".
var release string

// String returns the release's name, or else the version that Go took from the
// commit, or else "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
