package testutil

import "os"

// All reports whether TAQUIN_TEST_ALL=1 asks for every test. Without it, slow tests take a sample or skip.
func All() bool { return os.Getenv("TAQUIN_TEST_ALL") == "1" }
