package reader

import (
	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Any decodes the next value as nil, a bool, an int64, a float64, a string, a []any or a
// map[string]any.
func Any(r *Reader) any {
	if err := r.doc.CheckUntyped(Peek(r)); err != nil {
		r.failNext(err)
	}
	switch Peek(r).Kind {
	case parser.Object:
		return anyObject(r)
	case parser.Array:
		return anyArray(r)
	}
	v := Take(r)
	if v.Kind == parser.Escaped {
		return r.unescape(v)
	}
	if s, ok := r.doc.String(v); ok {
		return s
	}
	if b, ok := r.doc.Bool(v); ok {
		return b
	}
	if v.Kind != parser.Bare {
		return nil
	}
	if token := r.doc.Token(v); scalar.IsInteger(token) {
		// One outside int64 is a float64 in the dense profile, and otherwise an error.
		if n, err := scalar.ParseInt(token); err == nil {
			return n
		}
	}
	f, _ := r.floatOf(v, 64)
	return f
}

func anyObject(r *Reader) map[string]any {
	names, present, ok := Members(r, "a map")
	if !ok {
		return nil
	}
	m := make(map[string]any, present)
	for _, name := range names {
		if r.Present() {
			m[name] = Any(r)
		}
	}
	r.End()
	return m
}

func anyArray(r *Reader) []any {
	n, ok := Elements(r)
	if !ok {
		return nil
	}
	s := make([]any, n)
	for i := range s {
		s[i] = Any(r)
	}
	r.End()
	return s
}
