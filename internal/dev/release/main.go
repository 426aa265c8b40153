// Release builds Taquin's archives, for every platform, with their checksums.
// Run it from the repository's root; docs/install.md describes it.
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
)

func main() {
	version := flag.String("version", "", "the release's `name`, such as v1.2.3 (default: what git describe says)")
	out := flag.String("out", "dist", "the `folder` for the archives")
	platforms := flag.String("platforms", strings.Join(allPlatforms(), ","), "the `list` of platforms")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	r, err := newRelease(".", *version, strings.Split(*platforms, ","))
	if err == nil {
		err = r.write(*out, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}
