package reader

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// maxSpare bounds the list that Borrow searches.
const maxSpare = 8

// Borrow returns a zero T that would otherwise be an allocation for each call, since its address
// goes to a function value.
func Borrow[T any](r *Reader) *T {
	for i, spare := range &r.spare {
		if p, ok := spare.(*T); ok {
			r.spare[i] = nil
			return p
		}
	}
	return new(T)
}

// GiveBack returns what Borrow lent.
func GiveBack[T any](r *Reader, p *T) {
	var zero T
	*p = zero
	i := 0
	for i < maxSpare-1 && r.spare[i] != nil {
		i++
	}
	r.spare[i] = p
}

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
		if slices.ContainsFunc(r.doc.NameLists[v.N], func(name string) bool { return scan.UnescapedLen(name) < len(name) }) {
			*known = someEscapes
		}
	}
	return *known == noEscapes
}
