package graphwire

// The items of a large graph are visited in an order that the processor's caches cannot foresee.
// One at a time, each visit would wait for memory; a short loop over the next batch waits for all
// of them at once. Its result only keeps the compiler from dropping the loads.
// Encoding 50,000 symbols takes about 80% longer without it.
const (
	cached = 4096 // up to this many symbols, a graph is in the caches anyway
	batch  = 64
)

//go:noinline
func (g *Graph) prefetchSymbols(keys []sortKey) (sum byte) {
	for _, k := range keys {
		s := &g.Symbols[k.index()]
		sum += byte(s.Distance) + byte(g.ids[k.index()])
		if s.Name != "" {
			sum += s.Name[0] + s.Name[len(s.Name)-1]
		}
	}
	return sum
}

//go:noinline
func (g *Graph) prefetchEdges(keys []sortKey) (sum byte) {
	for _, k := range keys {
		e, ends := &g.Edges[k.index()], g.ends[k.index()]
		sum += byte(len(e.Status)) + byte(g.ids[ends.source]+g.ids[ends.target])
	}
	return sum
}
