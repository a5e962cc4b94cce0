package generator

import (
	"os"
	"slices"

	"github.com/gcfgen/gcfgen/generator/internal/load"
)

// startingFile is the file whose directive started this process, or "" outside go generate.
func startingFile() string { return os.Getenv("GOFILE") }

// turn says which of a package's directives started this process, or -1 if none did. The go
// command starts one for each, and only the first gives warnings or removes files.
func turn(pkg *load.Package) int {
	return slices.IndexFunc(pkg.Directives, load.StartedBy)
}
