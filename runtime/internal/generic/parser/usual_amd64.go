//go:build !purego

package parser

import "github.com/gcfgen/gcfgen/runtime/internal/text/scalar"

// fillRows is fillRowsPortable in half the instructions. It also takes the stops in order from a
// register, so that no cell waits for the one before it. FuzzUsual holds the two to the same results.
//
//go:noescape
func fillRows(p *Parser, t *table, count, indent int) (n int)

//nolint:unused // The assembly uses it.
var shortEscapes = scalar.Unescapes
