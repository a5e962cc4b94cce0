package names

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// The seed is random, so that input cannot be made to collide.
var seed = maphash.MakeSeed()

func hash(name string) uint64 { return maphash.String(seed, name) }

// scanLimit is the length up to which comparing names is faster than hashing them.
const scanLimit = 12

// Up to cachedSlots slots stay in the caches, and are worth spending to make collisions rare, each of
// which is a mispredicted branch.
const cachedSlots = 4096

// Index numbers distinct names in the order they are added. Unlike a map it can be reused
// without allocating, and emptying it costs only as much as its last use.
type Index struct {
	names []string
	slots []slot // open addressing; empty up to scanLimit names
}

// slot has part of a name's hash, so that passing another name's slot need not touch that name.
// The low bits of a hash choose the slot: of 16, 0xAAAA_BBBB_0000_0023 has slot 3, or the next free one,
// and its high half, 0xAAAA_BBBB, is the tag.
type slot struct {
	tag  uint32
	next uint32 // the name's number plus one, or 0 for an empty slot
}

// Reset empties the index.
func (x *Index) Reset() {
	clear(x.names)
	x.names, x.slots = x.names[:0], x.slots[:0]
}

// Names returns the names in order. The slice is valid until the next Reset.
func (x *Index) Names() []string { return x.names }

// Size is the memory that the index holds, in bytes.
func (x *Index) Size() int { return 16*cap(x.names) + 8*cap(x.slots) }

// Reserve prepares for n names, so that the index need not grow as they are added.
func (x *Index) Reserve(n int) {
	if n <= scanLimit || 2*n < len(x.slots) {
		return
	}
	size := 1 << bits.Len(uint(max(2*n, min(4*n, cachedSlots-1))))
	x.slots = slices.Grow(x.slots[:0], size)[:size]
	clear(x.slots)
	for i, name := range x.names {
		h := hash(name)
		*x.slot(name, h) = slot{tagOf(h), uint32(i + 1)}
	}
}

// Find returns the number of name, or -1.
func (x *Index) Find(name string) int {
	if len(x.slots) == 0 {
		return slices.Index(x.names, name)
	}
	return int(x.slot(name, hash(name)).next) - 1
}

// Add returns the number of name, and whether it is new.
func (x *Index) Add(name string) (int, bool) {
	n := len(x.names)
	if n < scanLimit && len(x.slots) == 0 {
		if i := slices.Index(x.names, name); i >= 0 {
			return i, false
		}
	} else {
		x.Reserve(n + 1)
		h := hash(name)
		s := x.slot(name, h)
		if s.next != 0 {
			return int(s.next) - 1, false
		}
		*s = slot{tagOf(h), uint32(n + 1)}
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
func (x *Index) slot(name string, h uint64) *slot {
	for tag := tagOf(h); ; h++ {
		if s := &x.slots[h&uint64(len(x.slots)-1)]; s.next == 0 || s.tag == tag && x.names[s.next-1] == name {
			return s
		}
	}
}

func tagOf(h uint64) uint32 { return uint32(h >> 32) }
