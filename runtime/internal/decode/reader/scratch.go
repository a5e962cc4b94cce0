package reader

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Buffer returns scratch space, whose contents last until the next value is taken.
func Buffer(r *Reader) *[]byte { return &r.text }

// escapes says whether a name list has a name that needs an escape between quotes.
type escapes uint8

const (
	unknownEscapes escapes = iota
	noEscapes
	someEscapes
)

// PlainNames reports whether no name of the object v needs an escape. It reads each name list once.
func PlainNames(r *Reader, v *parser.Value) bool {
	if int(v.N) >= len(r.escapes) {
		r.escapes = extend(r.escapes, len(r.doc.NameLists))
	}
	known := &r.escapes[v.N]
	if *known == unknownEscapes {
		*known = noEscapes
		if slices.ContainsFunc(r.doc.NameLists[v.N], func(name string) bool { return scalar.UnescapedLen(name) < len(name) }) {
			*known = someEscapes
		}
	}
	return *known == noEscapes
}
