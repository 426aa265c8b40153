package testutil

import "os"

// All reports whether TAQUIN_TEST_ALL=1 asks for every test. Without it, slow tests take a sample or skip.
func All() bool { return os.Getenv("TAQUIN_TEST_ALL") == "1" }

// Sample returns how much of something a test takes: a little, or all of it if [All] says so.
func Sample[T any](little, all T) T {
	if All() {
		return all
	}
	return little
}
