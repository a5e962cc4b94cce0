package graphwire

import (
	"cmp"
	"math"
	"math/bits"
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

// orderSymbols sorts the nearest and then the best-scored symbols first. Each near distance has some buckets,
// over which the range of the scores is spread evenly, and all farther symbols share the last one.
func orderSymbols(g *Graph) {
	const far = 8
	best, worst, distances := math.Inf(-1), math.Inf(1), uint(0)
	for i := range g.Symbols {
		s := &g.Symbols[i]
		best, worst = max(best, s.Score), min(worst, s.Score)
		distances = max(distances, min(uint(s.Distance), far)+1)
	}
	// Halves, so that no difference overflows.
	levels, spread := uint(len(g.Symbols)/2+1), max(best/2-worst/2, math.SmallestNonzeroFloat64)
	g.order.keys = resized(g.order.keys, len(g.Symbols))
	for i := range g.Symbols {
		s, bucket := &g.Symbols[i], far*levels
		if uint(s.Distance) < far {
			bucket = uint(s.Distance)*levels + min(uint(int((best/2-s.Score/2)/spread*float64(levels))), levels-1)
		}
		g.order.keys[i] = sortKey{uint32(bucket), uint32(i)}
	}
	g.order.sort(int(distances*levels), func(j, k sortKey) int {
		a, b := &g.Symbols[j.index], &g.Symbols[k.index]
		if a.Distance != b.Distance {
			return cmp.Compare(a.Distance, b.Distance)
		}
		return cmp.Compare(b.Score, a.Score)
	})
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
		g.ids[k.index] = uint32(id)
	}
}

// orderEdges sorts the edges between numbered symbols by source ID, target ID and type.
func orderEdges(g *Graph) {
	keys, highest := g.links.keys[:0], uint32(0)
	for i, e := range g.ends {
		if e.source >= 0 && g.ids[e.source] != absent && g.ids[e.target] != absent {
			keys, highest = append(keys, sortKey{g.ids[e.source], uint32(i)}), max(highest, g.ids[e.source])
		}
	}
	// The IDs of a session may be far higher than the number of symbols, so some of them share a bucket.
	shift := bits.Len32(highest / uint32(len(g.Symbols)+1))
	for i := range keys {
		keys[i].bucket >>= shift
	}
	g.links.keys = keys
	g.links.sort(int(highest>>shift)+1, func(j, k sortKey) int {
		if a, b := g.ends[j.index], g.ends[k.index]; a != b {
			return cmp.Compare(uint64(g.ids[a.source])<<32|uint64(g.ids[a.target]), uint64(g.ids[b.source])<<32|uint64(g.ids[b.target]))
		}
		return strings.Compare(g.Edges[j.index].Type, g.Edges[k.index].Type)
	})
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
		symbols[i] = g.Symbols[k.index]
	}
	return symbols
}

// orderDistinct orders the symbols of g, and sets apart those whose kind and name an earlier one has.
func orderDistinct(g *Graph) (firsts, repeats []sortKey) {
	orderSymbols(g)
	seen := make(map[identity]bool, len(g.Symbols))
	for _, k := range g.order.keys {
		if id := identityOf(&g.Symbols[k.index]); seen[id] {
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
		edges[i] = g.Edges[k.index]
		if edges[i].Status == unchanged {
			edges[i].Status = ""
		}
	}
	return Content{g.PackRoot, g.Tool, g.Budget, g.Tokens, symbols, edges}, nil
}
