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

// PutWord stores eight bytes, the lowest first, i bytes after a. The caller has made room for them.
func PutWord(a Address, i int, word uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(a, i))[:], word)
}

// PutHalf is PutWord for four bytes.
func PutHalf(a Address, i int, half uint32) {
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(a, i))[:], half)
}
