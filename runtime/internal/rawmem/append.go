package rawmem

import (
	"encoding/binary"
	"unsafe"
)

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

// PutWordAfter stores eight bytes, the lowest first, just after the end of b, which has the capacity for them.
func PutWordAfter(b []byte, word uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b)))[:], word)
}
