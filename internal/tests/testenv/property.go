package testenv

import (
	"errors"
	"flag"
	"os"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Check is [rapid.Check] with a fixed seed, so that every run tests the same values: 150 cases, or 500
// in the long form. The flags -rapid.seed and -rapid.checks, or the variables RAPID_SEED and
// RAPID_CHECKS, override them; seed 0 is a random one.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := configureRapid(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

// Rapid takes its settings from flags alone.
var configureRapid = sync.OnceValue(func() error {
	checks := "150"
	if Long() {
		checks = "500"
	}
	return errors.Join(
		setUnlessGiven("rapid.seed", "RAPID_SEED", "1"),
		setUnlessGiven("rapid.checks", "RAPID_CHECKS", checks),
		// The seed reproduces a failure, and a file left in testdata would change later runs.
		setUnlessGiven("rapid.nofailfile", "RAPID_NOFAILFILE", "true"),
	)
})

func setUnlessGiven(name, variable, value string) error {
	given := os.Getenv(variable) != ""
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	if given {
		return nil
	}
	return flag.Set(name, value)
}
