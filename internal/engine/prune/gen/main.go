// Gen writes the automaton that package prune embeds.
package main

import (
	"flag"
	"log"
	"os"

	"taquin/internal/engine/prune"
)

func main() {
	log.SetFlags(0)
	length := flag.Int("length", 12, "the length of the longest forbidden strings")
	out := flag.String("out", "duplicates.bin", "the file to write")
	flag.Parse()

	automaton, err := prune.Build(*length)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*out, automaton.Encode(), 0o644); err != nil {
		log.Fatal(err)
	}
	log.Printf("%s: %d states", *out, len(automaton.Next))
}
