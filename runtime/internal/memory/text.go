package memory

import (
	"encoding/binary"
	"runtime"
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

// PutWord is PutHalf for eight bytes. Through encoding/binary, a word with known bytes would take several stores.
func PutWord(a Address, i int, word uint64) {
	if wordStores {
		*(*uint64)(unsafe.Add(a, i)) = word
	} else {
		binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(a, i))[:], word)
	}
}

// wordStores says that a word may be stored at any address, and has its lowest byte first.
const wordStores = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64"

// Block is how many bytes PutBlocks and PutSpaces may touch beyond those that they are asked for.
const Block = 32

type halfBlock = [Block / 2]byte

// PutBlocks copies s to a, in whole blocks. The caller has padded both.
func PutBlocks(a Address, s string) {
	from := unsafe.Pointer(unsafe.StringData(s))
	*(*halfBlock)(a) = *(*halfBlock)(from)
	*(*halfBlock)(unsafe.Add(a, Block/2)) = *(*halfBlock)(unsafe.Add(from, Block/2))
	for done := Block; done < len(s); done += Block / 2 {
		*(*halfBlock)(unsafe.Add(a, done)) = *(*halfBlock)(unsafe.Add(from, done))
	}
}

var spaces = halfBlock{' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' '}

// PutSpaces is PutBlocks for n spaces.
func PutSpaces(a Address, n int) {
	*(*halfBlock)(a) = spaces
	for done := Block / 2; done < n; done += Block / 2 {
		*(*halfBlock)(unsafe.Add(a, done)) = spaces
	}
}

// Bytes returns s as a slice without copying, which must not be written to.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
