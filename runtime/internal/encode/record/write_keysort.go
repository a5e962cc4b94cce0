package record

import (
	"math/bits"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Names are sorted by their heads: eight bytes as one number, the first byte highest, so that numbers
// compare as the names do. The head of "ab" is 0x6162000000000000, and that of "ac" differs from it
// in the byte at bit 48, which is the one to split them by.

// MapKey is the position at which a member name was given.
type MapKey struct {
	head  uint64
	Index int
}

// keySorter puts the keys of a Go map in order (spec 7.11).
type keySorter struct {
	given        []string // what is being sorted
	order, spare []MapKey
}

// SortNames returns a sorted copy of some names, and the position at which each was given. The copy is valid
// until w is reset, and the order until the next sort.
func SortNames(w *Writer, given []string) (sorted []string, order []MapKey) {
	w.keys.given, w.keys.order = given, slices.Grow(w.keys.order[:0], len(given))
	sorted, order = Borrow[string](w, len(given)), w.keys.order[:len(given)]
	for i, name := range given {
		order[i] = MapKey{headOf(name, 0), i}
	}
	w.keys.sort(order, 0)
	for i, key := range order {
		sorted[i] = given[key.Index]
	}
	return sorted, order
}

// headOf returns the head of a name from an offset on, padded with zeros.
func headOf(name string, from int) (head uint64) {
	if last := len(name) - 8; last >= 0 {
		at := min(from, last)
		return bits.ReverseBytes64(scalar.Word(name[at:])) << (8 * uint(from-at))
	}
	for i := from; i < len(name); i++ {
		head |= uint64(name[i]) << (56 - 8*(i-from))
	}
	return head
}

// sort orders keys whose names agree before the offset of their heads. It splits them by one byte
// at a time, since a comparison sort would mispredict a branch for every other comparison:
// with slices.SortFunc, encoding the benchmark's maps takes 18% longer.
func (k *keySorter) sort(keys []MapKey, offset int) {
	const few = 10
	for len(keys) > few {
		var varying uint64
		for _, key := range keys {
			varying |= key.head ^ keys[0].head
		}
		if varying != 0 {
			k.split(keys, offset, uint(bits.Len64(varying)-1)&56)
			return
		}
		offset += 8
		longest := 0
		for i := range keys {
			name := k.given[keys[i].Index]
			keys[i].head, longest = headOf(name, offset), max(longest, len(name))
		}
		if longest <= offset {
			break // they are equal, or differ in zeros at their ends
		}
	}
	for i := 1; i < len(keys); i++ {
		key, j := keys[i], i
		for ; j > 0 && (key.head < keys[j-1].head || key.head == keys[j-1].head && k.given[key.Index] < k.given[keys[j-1].Index]); j-- {
			keys[j] = keys[j-1]
		}
		keys[j] = key
	}
}

// split orders keys by the byte of their heads at shift, and then sorts those that share it.
func (k *keySorter) split(keys []MapKey, offset int, shift uint) {
	var next [256]uint32
	low, high := byte(255), byte(0)
	k.spare = append(k.spare[:0], keys...)
	for _, key := range keys {
		b := byte(key.head >> (shift & 63))
		next[b]++
		low, high = min(low, b), max(high, b)
	}
	ends, sum := next[low:int(high)+1], uint32(0)
	for i, n := range ends {
		ends[i], sum = sum, sum+n
	}
	for _, key := range k.spare {
		at := &next[byte(key.head>>(shift&63))]
		keys[*at] = key
		*at++
	}
	var start uint32
	for _, end := range ends {
		if end-start > 1 {
			k.sort(keys[start:end], offset)
		}
		start = end
	}
}
