package reader

import (
	"math"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Elements opens the next value as an array and returns its length, which is the number of
// elements that the parser found and never just a declared count. If it reports true, the caller
// takes each element and then calls End.
func Elements(r *Reader) (int, bool) {
	n, _, ok := openArray(r)
	return n, ok
}

// openArray also returns the column, since a call from generic code would not be inlined.
func openArray(r *Reader) (n int, column uint32, ok bool) {
	v := Take(r)
	if v.Kind != parser.Array || r.err != nil {
		v = r.other(parser.Array, "a slice")
		if v == nil {
			return 0, 0, false
		}
	}
	if !Spend(r, int(min(v.N, math.MaxInt32/elementCost))*elementCost) {
		return 0, 0, false
	}
	r.push(v.First, len(r.doc.Values), 0)
	return int(v.N), r.doc.ColumnOf(v), true
}

// FixedElements is Elements for a Go array of elem with the given length. The caller takes that many
// elements, of which those from n on are absent.
func FixedElements(r *Reader, elem reflect.Type, length int) (n int, ok bool) {
	Unbracket(r, elem)
	v := Take(r)
	if v.Kind != parser.Array || r.err != nil {
		v = r.other(parser.Array, "an array")
		if v == nil {
			return 0, false
		}
	}
	if int(v.N) > length {
		Fail(r, fault.New(fault.TypeMismatch, "cannot decode %d elements into an array of %d; write at most that many", v.N, length))
		return 0, false
	}
	size := len(r.doc.Values)
	r.doc.Values = extend(append(r.doc.Values, r.doc.Members(v)...), size+length)
	r.push(uint32(size), size, 0)
	return int(v.N), true
}

// Slice makes *s as long as the next value, with zero elements, and opens that value.
func Slice[S ~[]E, E any](r *Reader, s *S) bool {
	if Null(r) || r.config.Lenient != nil && r.none(nil) {
		*s = nil
		return false
	}
	if r.config.Lenient != nil {
		Unbracket(r, reflect.TypeFor[E]())
	}
	n, column, ok := openArray(r)
	switch {
	case !ok:
	case *s != nil && cap(*s) >= n:
		*s = (*s)[:n]
		clear(*s)
	case n == 0:
		*s = S{}
	case column == 0:
		*s = make(S, n)
	default:
		*s = carve[E](r, column, n)
	}
	return ok
}

// maxSlab bounds how much memory a kept slice can hold alive beyond its own, in bytes.
const maxSlab = 32 << 10

// slab is memory for the slices of one column, which would otherwise be an allocation for each row.
type slab struct {
	next any // a pointer to the first free element
	free int
}

// carve returns n zero elements, with no spare capacity to append into.
func carve[E any](r *Reader, column uint32, n int) []E {
	b, remaining := &r.slabs[column], &r.doc.ColumnTotals[column]
	next, same := b.next.(*E)
	if !same || b.free < n {
		b.free = max(n, min(*remaining, maxSlab/max(memory.SizeOf[E](), 1)))
		next = &make([]E, b.free)[0]
	}
	free := memory.Elements(next, b.free)
	*remaining -= n
	b.free -= n
	if b.free > 0 {
		b.next = &free[n]
	}
	return free[:n:n]
}

// IsArray reports whether the next value is an array.
func IsArray(r *Reader) bool {
	return Peek(r).Kind == parser.Array || r.config.Lenient != nil && r.doc.IsJSON(Peek(r))
}
