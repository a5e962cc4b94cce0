package graphwire

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// link puts the symbols of g in canonical order and finds the ends of its edges. It moves nothing.
func link(g *Graph) (err *fault.Error) {
	g.names.reset()
	g.names.index.Reserve(len(g.Symbols))
	for i := range g.Symbols {
		if err := g.names.add(g.Symbols[i].Name, g.Symbols[i].Kind); err != nil {
			err.Option, err.Remedy = "graph.MergeDuplicates", "give them different names, or use graph.MergeDuplicates"
			return inSymbol(err, i)
		}
	}
	orderSymbols(g)
	g.ends = resized(g.ends, len(g.Edges))
	for i := range g.Edges {
		g.ends[i], err = g.names.resolve(&g.Edges[i], g.config.DropDangling)
		if err != nil {
			return inEdge(err, i)
		}
	}
	return nil
}

// orderSymbols sorts by rank. That is almost always the exact order, and is put right where it is not.
func orderSymbols(g *Graph) {
	g.order.keys = resized(g.order.keys, len(g.Symbols))
	for i := range g.Symbols {
		g.order.keys[i] = sortKey(rank(&g.Symbols[i]))<<32 | sortKey(i)
	}
	g.order.sort()
	for i := 1; i < len(g.order.keys); i++ {
		a, b := &g.Symbols[g.order.keys[i-1].index()], &g.Symbols[g.order.keys[i].index()]
		if a.Distance > b.Distance || a.Distance == b.Distance && a.Score < b.Score {
			slices.SortStableFunc(g.order.keys, func(j, k sortKey) int {
				a, b := &g.Symbols[j.index()], &g.Symbols[k.index()]
				return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(b.Score, a.Score))
			})
			return
		}
	}
}

// A rank has room for this much of a score, and for the distances below farthest.
const scoreBits, farthest = 26, 1<<6 - 1

// rank packs the order of symbols, nearest and then best scored first, into 32 bits. Symbols that
// it cannot tell apart get the same rank. The top 6 bits are the distance, and the other 26 the top
// of the score, inverted. A score of 0.5 has the bits 0x3F000000, ascends as 0xBF000000, and inverted
// is 0x40FFFFFF, so at distance 1 its rank is 1<<26 | 0x40FFFFFF>>6.
func rank(s *Symbol) uint32 {
	if uint(s.Distance) >= farthest {
		return farthest << scoreBits
	}
	// Adding zero makes one value of 0 and -0. Flipping the sign, and all other bits of a negative
	// float, makes floats compare as integers.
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
	// Edges with the same ends lie side by side.
	keys = g.links.keys
	for start, end := 0, 1; end <= len(keys); end++ {
		if end < len(keys) && g.ends[keys[start].index()] == g.ends[keys[end].index()] {
			continue
		}
		if end-start > 1 {
			slices.SortStableFunc(keys[start:end], func(a, b sortKey) int { return strings.Compare(g.Edges[a.index()].Type, g.Edges[b.index()].Type) })
		}
		start = end
	}
}

// prepare checks g, merges its duplicates if that is asked for, and links it.
func prepare(g *Graph) *fault.Error {
	if err := check(g); err != nil {
		return err
	}
	if g.config.MergeDuplicates {
		// Edges know their ends by name, so those of the repeats pass to the symbol that is kept.
		firsts, _ := orderDistinct(g)
		kept := g.symbolsAt(firsts)
		clear(g.Symbols)
		g.Symbols = append(g.Symbols[:0], kept...)
	}
	return link(g)
}

func (g *Graph) symbolsAt(keys []sortKey) []Symbol {
	symbols := make([]Symbol, len(keys))
	for i, k := range keys {
		symbols[i] = g.Symbols[k.index()]
	}
	return symbols
}

// orderDistinct orders the symbols of g, and sets apart those whose kind and name an earlier one has.
func orderDistinct(g *Graph) (firsts, repeats []sortKey) {
	orderSymbols(g)
	seen := make(map[identity]bool, len(g.Symbols))
	for _, k := range g.order.keys {
		if id := identityOf(&g.Symbols[k.index()]); seen[id] {
			repeats = append(repeats, k)
		} else {
			firsts, seen[id] = append(firsts, k), true
		}
	}
	return firsts, repeats
}

// Normalize checks everything that encoding the content would, and returns a copy as a reader would get it.
func Normalize(content Content, c *config.Config) (Content, *fault.Error) {
	g := New(c)
	defer Release(g)
	Fill(g, content)
	if err := prepare(g); err != nil {
		return content, err
	}
	number(g, len(g.Symbols))
	orderEdges(g)
	symbols, edges := g.symbolsAt(g.order.keys), make([]Edge, len(g.links.keys))
	for i, s := range symbols {
		symbols[i].Kind, symbols[i].Score = Expand(s.Kind), roundScore(s.Score)
	}
	for i, k := range g.links.keys {
		edges[i] = g.Edges[k.index()]
		if edges[i].Status == unchanged {
			edges[i].Status = ""
		}
	}
	return Content{g.Tool, g.Budget, g.Tokens, g.PackRoot, symbols, edges}, nil
}
