package reader

import (
	"reflect"
	"slices"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Pointer prepares *p for the next value, and reports whether there is one to decode into **p.
func Pointer[P ~*T, T any](r *Reader, p *P) bool {
	if kind := Peek(r).Kind; kind <= parser.Null {
		r.pos++
		if kind == parser.Null {
			*p = nil
		}
		return false
	}
	if r.config.Lenient != nil && None(r, reflect.TypeFor[T]()) {
		*p = nil
		return false
	}
	if *p != nil {
		return true
	}
	if !SpendPointer(r, uintptr(memory.SizeOf[T]())) {
		return false
	}
	if memory.SizeOf[T]() <= memory.SizeOf[time.Time]() {
		*p = memory.As[T](SharedTarget(r, reflect.TypeFor[T]()))
	}
	if *p == nil {
		*p = new(T)
	}
	return true
}

// Pointee returns the type at the end of t's pointers, and their number. It is itself a pointer if
// they form a cycle.
func Pointee(t reflect.Type) (reflect.Type, int) {
	var chain []reflect.Type
	for t.Kind() == reflect.Pointer && !slices.Contains(chain, t) {
		chain, t = append(chain, t), t.Elem()
	}
	return t, len(chain)
}

// StringPointer is Pointer and then String.
func StringPointer(r *Reader, p **string) {
	v, free := Peek(r), len(r.targets.strings)
	if v.Kind == parser.Text && free > 0 && *p == nil && r.config.Lenient == nil && r.doc.Spend(memory.SizeOf[string]()) {
		s := &r.targets.strings[free-1]
		r.pos, r.targets.strings = r.pos+1, r.targets.strings[:free-1]
		*s, *p = r.doc.Token(v), s
	} else if Pointer(r, p) {
		String(r, *p)
	}
}

// targets holds the slabs that pointers point into. Only scalars and times are there: a struct
// would keep alive all that its neighbours refer to, and so on from slab to slab.
type targets struct {
	strings targetSlab[string]
	words   targetSlab[uint64] // for numbers and booleans
	times   targetSlab[time.Time]
	timed   reflect.Type // the last type that was found to be laid out as a time
}

// maxTargets is the length of the largest slab, which with the allocator's header just fits a size class.
const maxTargets = 127

// targetSlab is the unused part of a slab. Its capacity is the length of the whole.
type targetSlab[T any] []T

func (s *targetSlab[T]) take() *T {
	if len(*s) == 0 {
		*s = make([]T, min(2*cap(*s)+1, maxTargets))
	}
	last := &(*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}

// SharedTarget returns a zero value of type t from a slab, or nil if such a value must stand alone.
func SharedTarget(r *Reader, t reflect.Type) memory.Address {
	switch kind := t.Kind(); {
	case kind <= reflect.Float64:
		return memory.AddressOf(r.targets.words.take())
	case kind == reflect.String:
		return memory.AddressOf(r.targets.strings.take())
	case kind == reflect.Struct && (t == r.targets.timed || isTime(t)):
		r.targets.timed = t
		return memory.AddressOf(r.targets.times.take())
	}
	return nil
}

// isTime reports whether the struct t is time.Time or holds nothing else.
func isTime(t reflect.Type) bool {
	plain := reflect.TypeFor[time.Time]()
	return t == plain || t.Size() == plain.Size() && t.NumField() == 1 && t.Field(0).Type == plain
}
