package reader

import "math/bits"

// What values take, in bytes. The reader is not told the types of elements, so it reckons with
// interface values, and leaves the rest of a larger struct to the caller who chose it.
const (
	boxCost     = 16           // what an interface value points to
	elementCost = 16 + boxCost // an element of a slice
	mapCost     = 48           // an empty map
	slotCost    = 36           // room for one entry of a map
	largeStruct = 256          // the most that is charged for the target of a pointer
	// hashedPerByte is how many bytes of a key are hashed in the time that one byte is allocated.
	hashedPerByte = 16
)

// Spend charges the document's quota for the value that was just taken. If that is used up, it
// makes r fail and reports false.
func Spend(r *Reader, size int) bool {
	return r.doc.Spend(size) || r.overspent()
}

//go:noinline
func (r *Reader) overspent() bool {
	if r.err == nil {
		Fail(r, r.config.OutputError())
	}
	return false
}

// SpendPointer charges for the target of a pointer to the next value. If the quota is used up, it
// makes r fail, moves past the value and reports false.
func SpendPointer(r *Reader, size uintptr) bool {
	if r.doc.Spend(int(min(size, largeStruct))) {
		return true
	}
	r.pos++
	return r.overspent()
}

// mapSize returns what a map takes that has n entries, with keys of that many bytes in all.
func mapSize(n, keys int) int {
	// A map has room for 8 entries, or for a power of two that it fills to seven eighths at most.
	slots := 8 * min(n, 1)
	if n > 8 {
		slots = 1 << bits.Len(uint(n*8/7))
	}
	return mapCost + slots*slotCost + n*boxCost + keys/hashedPerByte
}
