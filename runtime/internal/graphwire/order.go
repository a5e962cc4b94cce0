package graphwire

import (
	"cmp"
	"math"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// link puts the symbols of g in canonical order and finds the ends of its edges. It moves nothing.
func link(g *Graph) *fault.Error {
	if err := g.names.addAll(g.Symbols); err != nil {
		return err
	}
	orderSymbols(g)
	g.ends = resized(g.ends, len(g.Edges))
	return g.names.resolveAll(g.ends, g.Edges, g.config.DropDangling)
}

func orderSymbols(g *Graph) {
	g.order.keys, g.scores = resized(g.order.keys, len(g.Symbols)), resized(g.scores, len(g.Symbols))
	var distances uint
	for i := range g.Symbols {
		s := &g.Symbols[i]
		g.order.keys[i], g.scores[i] = sortKey(rank(s))<<32|sortKey(i), math.Float64bits(s.Score)
		distances = max(distances, uint(s.Distance))
	}
	g.order.sort()
	// Symbols of one rank mostly have the very same score, and finding that out without a branch saves
	// 8% of encoding. tied is all ones if the ranks are equal, since only then is their XOR minus one
	// negative, and otherwise zero.
	var differences uint64
	for i := 1; i < len(g.order.keys); i++ {
		a, b := g.order.keys[i-1], g.order.keys[i]
		tied := uint64(int64((a^b)>>32-1) >> 63)
		differences |= tied & (g.scores[a.index()] ^ g.scores[b.index()])
	}
	if differences == 0 && distances < farthest {
		return
	}
	g.order.breakTies(func(a, b sortKey) bool { return a>>32 == b>>32 }, func(a, b sortKey) int {
		x, y := &g.Symbols[a.index()], &g.Symbols[b.index()]
		return cmp.Or(cmp.Compare(x.Distance, y.Distance), cmp.Compare(y.Score, x.Score))
	})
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
	g.links.breakTies(func(a, b sortKey) bool { return g.ends[a.index()] == g.ends[b.index()] }, func(a, b sortKey) int {
		return strings.Compare(g.Edges[a.index()].Type, g.Edges[b.index()].Type)
	})
}

// prepare checks g, merges its duplicates if that is asked for, and links it.
func prepare(g *Graph) *fault.Error {
	if err := check(g); err != nil {
		return err
	}
	if g.config.MergeDuplicates {
		merge(g)
	}
	return link(g)
}

// merge keeps, of the symbols with one kind and name, the one that comes first in a payload. Edges
// know their ends by name, so those of the others pass to it.
func merge(g *Graph) {
	firsts, _ := orderDistinct(g)
	kept := make([]Symbol, len(firsts))
	for i, k := range firsts {
		kept[i] = g.Symbols[k.index()]
	}
	clear(g.Symbols)
	g.Symbols = append(g.Symbols[:0], kept...)
}

// orderDistinct orders the symbols of g, and sets apart those whose kind and name an earlier one has.
func orderDistinct(g *Graph) (firsts, repeats []sortKey) {
	orderSymbols(g)
	seen := make(map[Identity]bool, len(g.Symbols))
	for _, k := range g.order.keys {
		if id := IdentityOf(&g.Symbols[k.index()]); seen[id] {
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
	symbols, edges := make([]Symbol, len(g.Symbols)), make([]Edge, len(g.links.keys))
	for i, k := range g.order.keys {
		s := g.Symbols[k.index()]
		s.Kind, s.Score = Expand(s.Kind), roundScore(s.Score)
		symbols[i] = s
	}
	for i, k := range g.links.keys {
		edges[i] = g.Edges[k.index()]
		if edges[i].Status == unchanged {
			edges[i].Status = ""
		}
	}
	return Content{g.Tool, g.Budget, g.Tokens, g.PackRoot, symbols, edges}, nil
}
