//go:build never

package corpus

// Only generated packages import the corpora. This keeps them in go.mod.
import (
	_ "github.com/google/go-github/v93/github"
	_ "k8s.io/api/core/v1"
)
