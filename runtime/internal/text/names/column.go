package names

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The name of a path column is in quotes as a whole in the generic profile: "user>home town". In the dense
// profile each step is a key of its own: user>"home town".

// AppendStep appends the start of such a name, which may be empty, and then a key and the separator. At least
// memory.Block bytes of capacity follow the result.
func AppendStep(dst []byte, path, key string, in scalar.Context) []byte {
	if path == "" {
		path = PathEnd(in)
	}
	dst = slices.Grow(dst, len(path)+len(key)+len(PathSeparator)+memory.Block)
	return append(append(append(dst, path...), Step(key, in)...), PathSeparator...)
}

// PathEnd returns what stands at either end of such a name.
func PathEnd(in scalar.Context) string {
	if in == scalar.Generic {
		return `"`
	}
	return ""
}

// Step returns a key as a step of a path.
func Step(key string, in scalar.Context) string {
	if key[0] == '"' && in == scalar.Generic {
		return key[1 : len(key)-1]
	}
	return key
}

// KeyLabel returns the name of a keyed table's first column: "key", with underscores in front until
// no field has that name (spec 7.2a.2).
func KeyLabel(fields []string) string {
	label := "key"
	for slices.Contains(fields, label) {
		label = "_" + label
	}
	return label
}
