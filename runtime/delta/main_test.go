package delta_test

import (
	"os"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

// A case of a model is a whole conversation, so by default there are fewer than in other packages.
func TestMain(m *testing.M) {
	if !testenv.Long() && os.Getenv("RAPID_CHECKS") == "" {
		if err := os.Setenv("RAPID_CHECKS", "150"); err != nil {
			panic(err)
		}
	}
	m.Run()
}
