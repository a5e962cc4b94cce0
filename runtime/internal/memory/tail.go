package memory

import "unsafe"

// Tail is a byte slice that is known by the address of its end, so that adding to it is one load and
// one store. That address is always inside the slice's array. Set comes before any other method.
type Tail struct {
	at    Address
	limit uintptr // the end of the array
	array []byte
}

// Set makes b the contents. It is moved if it has no spare capacity.
func (t *Tail) Set(b []byte) {
	if len(b) == cap(b) {
		b = append(b, 0)[:len(b)]
	}
	t.array, t.at, t.limit = b[:cap(b)], End(b), uintptr(Start(b))+uintptr(cap(b))
}

// Bytes returns the contents, with all their spare capacity.
func (t *Tail) Bytes() []byte { return t.array[:t.Len()] }

// Len returns the length of the contents.
func (t *Tail) Len() int { return int(uintptr(t.at) - uintptr(Start(t.array))) }

// Truncate keeps the first n bytes.
func (t *Tail) Truncate(n int) { t.MoveEnd(Address(&t.array[n])) }

// Lacks reports whether n more bytes would not fit.
func (t *Tail) Lacks(n int) bool { return uintptr(t.at)+uintptr(n) >= t.limit }

// End returns the address after the contents.
func (t *Tail) End() Address { return t.at }

// MoveEnd makes the contents end at a, which the caller has reached from End within what Lacks has denied.
// Storing it as a number would spare a write barrier, but the compiler of Go 1.27 then reads the old end.
func (t *Tail) MoveEnd(a Address) { t.at = a }

// Advance returns the address n bytes after a, in the same array. n may be negative.
func Advance(a Address, n int) Address { return unsafe.Add(a, n) }
