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

// sort orders the keys stably: by their buckets, each of which is below the given number, and within those by compare.
func (s *sorter) sort(buckets int, compare func(a, b sortKey) int) {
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
	var start uint32
	for _, end := range ends {
		if end-start > 1 {
			slices.SortStableFunc(sorted[start:end], compare)
		}
		start = end
	}
	s.keys, s.spare, s.ends = sorted, s.keys, ends
}
