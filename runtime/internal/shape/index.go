package shape

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// scanLimit is the length up to which comparing names is faster than hashing them.
const scanLimit = 12

var seed = maphash.MakeSeed()

// Index numbers distinct names in the order they are added. Unlike a map it can be reused
// without allocating, and emptying it costs only as much as its last use.
type Index struct {
	names []string
	slots []uint32 // open addressing; a name's number plus one. Empty up to scanLimit names.
}

// Reset empties the index.
func (x *Index) Reset() {
	clear(x.names)
	x.names, x.slots = x.names[:0], x.slots[:0]
}

// Names returns the names in order. The slice is valid until the next Reset.
func (x *Index) Names() []string { return x.names }

// Size is the memory that the index holds, in bytes.
func (x *Index) Size() int { return 16*cap(x.names) + 4*cap(x.slots) }

// Reserve prepares for n names, so that the index need not grow as they are added.
func (x *Index) Reserve(n int) {
	if n <= scanLimit || 2*n <= len(x.slots) {
		return
	}
	size := 1 << bits.Len(uint(max(2*n, 2*len(x.slots))))
	x.slots = slices.Grow(x.slots[:0], size)[:size]
	clear(x.slots)
	for i, name := range x.names {
		*x.slot(name) = uint32(i + 1)
	}
}

// Find returns the number of name, or -1.
func (x *Index) Find(name string) int {
	if len(x.slots) == 0 {
		return slices.Index(x.names, name)
	}
	return int(*x.slot(name)) - 1
}

// Add returns the number of name, and whether it is new.
func (x *Index) Add(name string) (int, bool) {
	n := len(x.names)
	if 2*n >= len(x.slots) {
		x.Reserve(n + 1)
	}
	if len(x.slots) == 0 {
		if i := slices.Index(x.names, name); i >= 0 {
			return i, false
		}
	} else {
		slot := x.slot(name)
		if *slot != 0 {
			return int(*slot) - 1, false
		}
		*slot = uint32(n + 1)
	}
	x.names = append(x.names, name)
	return n, true
}

// Repeat returns the position of the first name that occurs earlier in names too, or -1.
// The index must be empty, and is left so.
func (x *Index) Repeat(names []string) int {
	if len(names) <= scanLimit {
		for i := 1; i < len(names); i++ {
			if slices.Contains(names[:i], names[i]) {
				return i
			}
		}
		return -1
	}
	defer x.Reset()
	x.Reserve(len(names))
	for i, name := range names {
		if _, added := x.Add(name); !added {
			return i
		}
	}
	return -1
}

// slot returns the slot that holds name, or the empty one where it belongs.
func (x *Index) slot(name string) *uint32 {
	mask := uint64(len(x.slots) - 1)
	for h := maphash.String(seed, name); ; h++ {
		if slot := &x.slots[h&mask]; *slot == 0 || x.names[*slot-1] == name {
			return slot
		}
	}
}
