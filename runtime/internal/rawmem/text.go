package rawmem

import (
	"encoding/binary"
	"unsafe"
)

// HalfAt is WordAt for four bytes.
func HalfAt(s string, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// End returns the address just after b, which has spare capacity.
func End(b []byte) Address { return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b)) }

// Start returns the address of b, which is not empty.
func Start(b []byte) Address { return unsafe.Pointer(unsafe.SliceData(b)) }

// PutHalf stores four bytes, the lowest first, i bytes after a. The caller has made room for them.
func PutHalf(a Address, i int, half uint32) {
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(a, i))[:], half)
}

// PutSixteen copies the 16 bytes of s from i on to the same offset after a. The caller knows that both have them.
func PutSixteen(a Address, s string, i int) {
	*(*[16]byte)(unsafe.Add(a, i)) = *(*[16]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))
}
