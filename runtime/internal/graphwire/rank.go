package graphwire

import "slices"

// Ranks tells a caller that cuts a graph in another format what a budget would keep, so g need not be
// valid as GCF. The first n symbols are those with a rank below n, and so are the edges between them.
// An edge that lacks an end is only in the whole graph: it ranks with the last symbol, or past it if it is to be dropped.
func Ranks(g *Graph) (symbols, edges []int) {
	// Duplicates rank last, so that the others have the ranks that merging gives them.
	firsts, repeats := orderDistinct(g)
	symbols, edges = make([]int, len(g.Symbols)), make([]int, len(g.Edges))
	byName := make(map[string]int, len(g.Symbols))
	for rank, k := range slices.Backward(append(firsts, repeats...)) {
		symbols[k.index], byName[g.Symbols[k.index].Name] = rank, rank
	}
	dangling := max(len(g.Symbols)-1, 0)
	if g.config.DropDangling {
		dangling = len(g.Symbols)
	}
	for i, e := range g.Edges {
		source, hasSource := byName[e.Source]
		target, hasTarget := byName[e.Target]
		edges[i] = max(source, target)
		if !hasSource || !hasTarget {
			edges[i] = dangling
		}
	}
	return symbols, edges
}
