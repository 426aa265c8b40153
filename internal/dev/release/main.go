// Release builds Taquin's archives, for every platform, with their checksums, or the static site.
// Run it from the repository's root; docs/install.md and docs/site.md describe it.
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
	site := flag.String("site", "", "write the static site to this `folder`, and no archives")
	flag.Parse()
	flag.Visit(func(f *flag.Flag) {
		if *site != "" && (f.Name == "out" || f.Name == "platforms") {
			fmt.Fprintf(os.Stderr, "release: -%s is for the archives, which -site does not make\n", f.Name)
			os.Exit(2)
		}
	})
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	r, err := newRelease(".", *version, strings.Split(*platforms, ","))
	if err == nil && *site != "" {
		err = r.writeSite(*site, os.Stdout)
	} else if err == nil {
		err = r.write(*out, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}
