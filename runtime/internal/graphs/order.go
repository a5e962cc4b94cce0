package graphs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// link puts the symbols of g in canonical order and finds the ends of its edges. It moves nothing.
func link(g *Graph) *fault.Error {
	g.names.reset()
	g.names.index.Reserve(len(g.Symbols))
	g.order.keys = resized(g.order.keys, len(g.Symbols))
	for i := range g.Symbols {
		if err := g.names.add(g.Symbols, i); err != nil {
			return inSymbol(err, i)
		}
		g.order.keys[i] = sortKey(rank(&g.Symbols[i]))<<32 | sortKey(i)
	}
	g.order.sort()
	g.order.breakTies(func(a, b sortKey) bool { return a>>32 == b>>32 }, func(a, b sortKey) int {
		x, y := &g.Symbols[a.index()], &g.Symbols[b.index()]
		return cmp.Or(cmp.Compare(x.Distance, y.Distance), cmp.Compare(y.Score, x.Score))
	})
	g.ends = resized(g.ends, len(g.Edges))
	for i := range g.Edges {
		var err *fault.Error
		if g.ends[i], err = g.names.resolve(&g.Edges[i], g.config.DropDangling); err != nil {
			return inEdge(err, i)
		}
	}
	return nil
}

// rank packs the order of symbols, nearest and then best scored first, into 32 bits. Symbols that
// it cannot tell apart get the same rank.
func rank(s *Symbol) uint32 {
	const scoreBits, farthest = 26, 1<<6 - 1
	if uint(s.Distance) >= farthest {
		return farthest << scoreBits
	}
	// Adding zero makes one value of 0 and -0. Flipping bits makes floats compare as integers.
	bits := math.Float32bits(float32(s.Score) + 0)
	ascending := bits ^ (uint32(int32(bits)>>31) | 1<<31)
	return uint32(s.Distance)<<scoreBits | ^ascending>>(32-scoreBits)
}

// absent is the ID of a symbol that is left out of a payload.
const absent = math.MaxUint32

// number gives the first n symbols the IDs from 0, and leaves out the rest.
func number(g *Graph, n int) {
	g.ids = resized(g.ids, len(g.Symbols))
	for id, k := range g.order.keys {
		if id >= n {
			id = -1
		}
		g.ids[k.index()] = uint32(id)
	}
}

// orderEdges sorts the edges between numbered symbols by source ID, target ID and type.
func orderEdges(g *Graph) {
	keys := g.links.keys[:0]
	for i, e := range g.ends {
		if e.source >= 0 && g.ids[e.source] != absent && g.ids[e.target] != absent {
			keys = append(keys, sortKey(g.ids[e.target])<<32|sortKey(i))
		}
	}
	g.links.keys = keys
	g.links.sort()
	for i, k := range g.links.keys {
		g.links.keys[i] = sortKey(g.ids[g.ends[k.index()].source])<<32 | sortKey(k.index())
	}
	g.links.sort()
	g.links.breakTies(func(a, b sortKey) bool { return g.ends[a.index()] == g.ends[b.index()] }, func(a, b sortKey) int {
		return strings.Compare(g.Edges[a.index()].Type, g.Edges[b.index()].Type)
	})
}

// prepare checks g and links it.
func prepare(g *Graph) *fault.Error {
	if err := check(g); err != nil {
		return err
	}
	return link(g)
}

// Normalize checks everything that encoding g would, and leaves g as a reader would get it.
func Normalize(g *Graph) *fault.Error {
	if err := prepare(g); err != nil {
		return err
	}
	number(g, len(g.Symbols))
	orderEdges(g)
	symbols, edges := make([]Symbol, len(g.Symbols)), make([]Edge, len(g.links.keys))
	for i, k := range g.order.keys {
		s := g.Symbols[k.index()]
		s.Kind, s.Score = Expand(s.Kind), roundScore(s.Score)
		symbols[i] = s
	}
	for i, k := range g.links.keys {
		if edges[i] = g.Edges[k.index()]; edges[i].Status == unchanged {
			edges[i].Status = ""
		}
	}
	g.setItems(symbols, edges)
	return nil
}

// sortKey is a rank in its high half, and an index in its low half.
type sortKey uint64

func (k sortKey) index() uint32 { return uint32(k) }

// sorter sorts by rank, stably. A radix sort has no comparisons to mispredict, and its cost for
// each item does not grow with their number.
type sorter struct{ keys, spare []sortKey }

func (s *sorter) sort() {
	const few = 24
	if len(s.keys) <= few {
		slices.SortStableFunc(s.keys, func(a, b sortKey) int { return cmp.Compare(a>>32, b>>32) })
		return
	}
	var varying sortKey
	for _, k := range s.keys {
		varying |= k ^ s.keys[0]
	}
	s.spare = resized(s.spare, len(s.keys))
	for shift := uint(32); shift < 64; shift += 8 {
		if byte(varying>>shift) != 0 {
			distribute(s.spare, s.keys, shift)
			s.keys, s.spare = s.spare, s.keys
		}
	}
}

// distribute copies src to dst in the order of one byte of the keys.
func distribute(dst, src []sortKey, shift uint) {
	var next [256]uint32
	for _, k := range src {
		next[byte(k>>(shift&63))]++
	}
	var sum uint32
	for b, n := range &next {
		next[b], sum = sum, sum+n
	}
	for _, k := range src {
		at := &next[byte(k>>(shift&63))]
		dst[*at] = k
		*at++
	}
}

// breakTies sorts each run of tied keys with an exact comparison.
func (s *sorter) breakTies(tied func(a, b sortKey) bool, compare func(a, b sortKey) int) {
	for start, end := 0, 1; end <= len(s.keys); end++ {
		if end < len(s.keys) && tied(s.keys[start], s.keys[end]) {
			continue
		}
		if run := s.keys[start:end]; len(run) > 1 && !slices.IsSortedFunc(run, compare) {
			slices.SortStableFunc(run, compare)
		}
		start = end
	}
}
