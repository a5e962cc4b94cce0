package rawmem

import "unsafe"

// Address is where a value lies whose type is known only at run time. Like any pointer it keeps the
// value alive, and it may be nil. reflect's UnsafePointer returns one, and its NewAt takes one.
type Address = unsafe.Pointer

// AddressOf forgets the type of p.
func AddressOf[T any](p *T) Address { return Address(p) }

// As returns a pointer to the value at a. That must be laid out as a T: a named string passes for a
// string, and any pointer for an Address.
func As[T any](a Address) *T { return (*T)(a) }

// Field returns the address of a field of the struct at a, from its offset as reflect gives it.
func Field(a Address, offset uintptr) Address { return unsafe.Add(a, offset) }

// Element returns the address of element i of an array, which must have that many.
func Element(first Address, i int, size uintptr) Address { return unsafe.Add(first, uintptr(i)*size) }

// Slice returns the first element and the length of the slice at a, whatever its type, since all
// slices have the same header. first is nil only for a nil slice.
func Slice(a Address) (first Address, length int) {
	s := *As[[]struct{}](a)
	return Address(unsafe.SliceData(s)), len(s)
}
