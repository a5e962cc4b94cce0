// Package memory decides which buffers are kept between calls, in pool.go, and holds the runtime's uses of package
// unsafe, each behind a name. None of those checks anything, so each says what its caller must know.
package memory

import (
	"encoding/binary"
	"unsafe"
)

// String returns b as a string without copying. The bytes must not change while it is in use.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// stringAt is unsafe.String without its checks, for a length that is known to be right.
func stringAt(text *byte, length int) (s string) {
	header := (*struct {
		text   *byte
		length int
	})(unsafe.Pointer(&s))
	header.text, header.length = text, length
	return s
}

// WordAt returns the eight bytes of s from i on, the first of them lowest. The caller has padded s.
func WordAt(s string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// PairAt is WordAt for two bytes.
func PairAt(s string, i int) uint16 {
	return binary.LittleEndian.Uint16((*[2]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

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

// ByteAt is s[i] for an offset that is known to be within s.
func ByteAt(s string, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))
}

// Substring is s[at:at+length] for a part that is known to be within s.
func Substring(s string, at, length int) string {
	return stringAt((*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), at)), length)
}

// After returns the element that begins a number of bytes after first, in the same array.
func After[E any](first *E, bytes uint32) *E { return (*E)(unsafe.Add(unsafe.Pointer(first), bytes)) }

// Elements returns n elements from first on, all of which are in one array.
func Elements[E any](first *E, n int) []E { return unsafe.Slice(first, n) }

// Choose returns a if first is true, and otherwise b. It chooses a word at a time, so that it
// compiles to two conditional moves and no branch.
func Choose(first bool, a, b string) string {
	text, length := unsafe.StringData(a), len(a)
	if !first {
		text = unsafe.StringData(b)
	}
	if !first {
		length = len(b)
	}
	return stringAt(text, length)
}

// SizeOf returns how many bytes a T takes. It compiles to a constant.
func SizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

// Append is append, without a call or a branch on the length of the short runs that rows are
// made of. It may write past the result, within its capacity.
func Append(out, run []byte) []byte {
	if len(run) > short || min(cap(run), cap(out)-len(out)) < short {
		return append(out, run...)
	}
	copyShort((*block)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(out)), len(out))), (*block)(unsafe.Pointer(unsafe.SliceData(run))))
	return out[:len(out)+len(run)]
}

// short is the length of a run that is copied as one block.
const short = 64

// block is short bytes, in the pieces that the compiler copies without calling memmove.
type block struct{ a, b, c, d [short / 4]byte }

func copyShort(dst, src *block) {
	dst.a = src.a
	dst.b = src.b
	dst.c = src.c
	dst.d = src.d
}
