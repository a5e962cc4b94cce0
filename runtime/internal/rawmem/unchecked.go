package rawmem

import "unsafe"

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

// Scatter copies from[i] to to[places[i]] for each place, all of which are known to be in range.
// An E has 16 bytes and no pointers. As bytes it is copied in one move, and not field by field.
func Scatter[E any](to, from []E, places []int32) {
	type bytes = [16]byte
	dst, src := unsafe.Pointer(unsafe.SliceData(to)), unsafe.Pointer(unsafe.SliceData(from))
	for i, place := range places {
		*(*bytes)(unsafe.Add(dst, int(place)*len(bytes{}))) = *(*bytes)(unsafe.Add(src, i*len(bytes{})))
	}
}
