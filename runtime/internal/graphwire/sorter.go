package graphwire

import "slices"

// sortKey is the index of a symbol or an edge, and a rough measure of where it belongs: no item comes
// before one in a lower bucket.
type sortKey struct{ bucket, index uint32 }

// sorter sorts by counting the keys of each bucket, which takes no comparisons for the processor to
// mispredict. With a comparison sort alone, encoding a graph takes at least a quarter longer.
type sorter struct {
	keys, spare []sortKey
	ends        []uint32 // for each bucket, where its keys end
}

// sortBuckets orders the keys by their buckets, stably. Each is below the given number.
func (s *sorter) sortBuckets(buckets int) {
	sorted, ends := resized(s.spare, len(s.keys)), resized(s.ends, buckets)
	clear(ends)
	for _, k := range s.keys {
		ends[k.bucket]++
	}
	var sum uint32
	for i, n := range ends {
		ends[i], sum = sum, sum+n
	}
	for _, k := range s.keys {
		sorted[ends[k.bucket]] = k
		ends[k.bucket]++
	}
	s.keys, s.spare, s.ends = sorted, s.keys, ends
}

// sortWithin sorts the bucket of the key at position i stably, and returns the position after that bucket.
func (s *sorter) sortWithin(i int, compare func(a, b sortKey) int) (end int) {
	bucket := s.keys[i].bucket
	for i > 0 && s.keys[i-1].bucket == bucket {
		i--
	}
	slices.SortStableFunc(s.keys[i:s.ends[bucket]], compare)
	return int(s.ends[bucket])
}
