package graphwire

// Cut is Pack for a caller that writes the graph in another format, so g need not be valid as GCF.
// It calls fits with the indexes of the symbols and edges to keep, each in the order of g, and
// reports whether any choice fitted. The last that did is the one to send.
func Cut(g *Graph, fits func(symbols, edges []int) bool) bool {
	orderSymbols(g)
	return boundary(0, len(g.Symbols), func(n int) bool {
		number(g, n)
		var symbols, edges []int
		kept := make(map[string]bool, n)
		for i, id := range g.ids {
			if id != absent {
				symbols, kept[g.Symbols[i].Name] = append(symbols, i), true
			}
		}
		for i, e := range g.Edges {
			if kept[e.Source] && kept[e.Target] {
				edges = append(edges, i)
			}
		}
		return fits(symbols, edges)
	}) >= 0
}
