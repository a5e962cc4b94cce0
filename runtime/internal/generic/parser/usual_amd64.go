//go:build !purego

package parser

import "github.com/gcfgen/gcfgen/runtime/internal/text/scalar"

// These are the portable functions in half the instructions. They also take the stops in order
// from a register, so that no cell waits for the one before it. FuzzUsual holds the pairs to the
// same results.

//go:noescape
func usualCells(p *Parser, t *table, first *Value, k, i int) (nextCell, nextOffset int)

//go:noescape
func fillRows(p *Parser, t *table, count, indent int) (n int)

//nolint:unused // The assembly uses it.
var shortEscapes = scalar.Unescapes
