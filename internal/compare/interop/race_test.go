//go:build race

package interop

// The race detector triples the time of a test whose calls share nothing but gcfgen's pools, so a
// part of the values will do.
func init() { mostValues = 4000 }
