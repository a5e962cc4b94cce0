// Package rawmem holds the runtime's uses of package unsafe, each behind a name. None of them checks
// anything, so each says what its caller must know.
package rawmem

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
