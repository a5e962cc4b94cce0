package graphwire

import "math/bits"

// sortKey is a rank in its high half, and an index in its low half: 7<<32|2 is item 2, of rank 7.
type sortKey uint64

func (k sortKey) index() uint32 { return uint32(k) }

// sorter sorts by rank, stably. A radix sort has no comparisons to mispredict, and its cost for
// each item does not grow with their number. With slices.Sort, encoding a graph takes about 25% longer.
type sorter struct {
	keys, spare []sortKey
	next        []uint32 // for each digit, where its next key goes
}

func (s *sorter) sort() {
	const widestDigit = 11
	// Only the bits in which ranks differ need a pass: of 0b1001 and 0b1111 that is 0b0110, which
	// makes one digit of four values, at shift 1 within the rank.
	var varying sortKey
	for _, k := range s.keys {
		varying |= k ^ s.keys[0]
	}
	s.spare = resized(s.spare, len(s.keys))
	// A digit with more values than there are keys would cost more than another pass.
	width := min(bits.Len(uint(len(s.keys)))+1, widestDigit)
	for left := uint64(varying) >> 32 << 32; left != 0; {
		shift := bits.TrailingZeros64(left)
		digit := left >> shift & (1<<width - 1)
		s.distribute(uint(shift), 1<<bits.Len64(digit))
		left &^= digit << shift
	}
}

// distribute orders the keys by one digit, which has that many values.
func (s *sorter) distribute(shift uint, values int) {
	s.next = resized(s.next, values)
	src, dst, next, mask := s.keys, s.spare, s.next, sortKey(values-1)
	clear(next)
	for _, k := range src {
		next[k>>(shift&63)&mask]++
	}
	var sum uint32
	for i, n := range next {
		next[i], sum = sum, sum+n
	}
	for _, k := range src {
		at := &next[k>>(shift&63)&mask]
		dst[*at] = k
		*at++
	}
	s.keys, s.spare = dst, src
}
