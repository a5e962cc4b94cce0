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
	v := Take(r)
	if v.Kind != parser.Array || r.err != nil {
		v = r.other(parser.Array, "a slice")
	}
	if v == nil || !Spend(r, int(min(v.N, math.MaxInt32/elementCost))*elementCost) {
		return 0, false
	}
	r.push(v.First, len(r.doc.Values), 0)
	return int(v.N), true
}

// FixedElements is Elements for a Go array of elem with the given length. The caller takes that many
// elements, of which those from n on are absent.
func FixedElements(r *Reader, elem reflect.Type, length int) (n int, ok bool) {
	Unbracket(r, elem)
	v := Take(r)
	if v.Kind != parser.Array || r.err != nil {
		v = r.other(parser.Array, "an array")
	}
	if v != nil && int(v.N) > length {
		Fail(r, fault.New(fault.TypeMismatch, "cannot decode %d elements into an array of %d; write at most that many", v.N, length))
	}
	if v == nil || r.err != nil {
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
	n, ok := Elements(r)
	switch {
	case !ok:
	case *s != nil && cap(*s) >= n:
		*s = (*s)[:n]
		clear(*s)
	case n == 0:
		*s = S{}
	default:
		*s = carve[E](r, n)
	}
	return ok
}

// maxSlab bounds how much memory a kept slice can hold alive beyond its own, in bytes.
const maxSlab = 32 << 10

// slab is memory for the slices of one type at one depth, which would otherwise be an allocation for each row.
type slab struct {
	next       any // a pointer to the first free element, if there is one, and always of that type
	free, used int
}

// carve returns n zero elements, with no spare capacity to append into.
func carve[E any](r *Reader, n int) []E {
	// Types that meet in one slab only take turns with it.
	size := max(memory.SizeOf[E](), 1)
	b := &r.slabs[uint(size/8*7+len(r.frames))%uint(len(r.slabs))]
	next, same := b.next.(*E)
	if !same {
		b.free, b.used = 0, 0
	}
	if b.free < n {
		b.free = max(n, min(b.used/2, maxSlab/size))
		next = &make([]E, b.free)[0]
	}
	free := memory.Elements(next, b.free)
	b.next, b.free, b.used = &free[min(n, b.free-1)], b.free-n, b.used+n
	return free[:n:n]
}

// IsArray reports whether the next value is an array.
func IsArray(r *Reader) bool {
	return Peek(r).Kind == parser.Array || r.config.Lenient != nil && r.doc.IsJSON(Peek(r))
}
