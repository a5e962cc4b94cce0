package graphwire

import (
	"math"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Append appends the whole of g to dst, whatever its budget and selection. On an error it returns dst unchanged.
func Append(dst []byte, g *Graph) ([]byte, *fault.Error) {
	// Checking each field first takes 75% longer than checking the finished text in one pass. Only if
	// that leaves a doubt are the fields gone through, and then they are right or named.
	if checkHeader(g) != nil || link(g) != nil || !g.renderAll() {
		if err := prepare(g); err != nil {
			return dst, err
		}
		g.renderAll()
	}
	return g.appendRendered(dst)
}

func (g *Graph) appendRendered(dst []byte) ([]byte, *fault.Error) {
	if len(g.out) > g.config.MaxOutput {
		return dst, g.config.OutputError()
	}
	return append(dst, g.out...), nil
}

// renderAll writes all of g outside a session, and reports whether its fields were certainly sound.
func (g *Graph) renderAll() bool {
	number(g, len(g.Symbols))
	body, separators, sound := g.render(len(g.Symbols), nil)
	end := len(g.out)
	g.out = append(g.out, make([]byte, scalar.Slack)...)
	text := memory.String(g.out[body:])
	g.out = g.out[:end]
	g.stops = scalar.Mark(g.stops, text, end-body, ' ')
	return sound && g.stops.Count(end-body) == separators && scalar.ValidUTF8(text[:end-body]) && separatorsAreASCII(text[:end-body])
}

// render writes the first n symbols, which have their IDs, and the edges between them into g.out.
// In a session, bare says for each symbol whether a reference is enough; outside one it is nil.
// It returns where the body starts, how many spaces and line feeds it should hold, and whether
// the fields pass the checks that the text cannot show.
func (g *Graph) render(n int, bare []bool) (body, separators int, sound bool) {
	orderEdges(g)
	out := header.AppendNonZero(header.AppendNumber(appendStart(g.out[:0], g), " symbols=", n), " edges=", len(g.links.keys))
	if bare != nil {
		out = append(out, " session=true"...)
	}
	out = appendEnd(out, g)
	body, separators, sound = len(out), 5*n, true
	distance := -1
	for i, k := range g.order.keys[:n] {
		if n > cached && i%batch == 0 {
			g.prefetch(g.order.keys[i:min(i+batch, n)], nil)
		}
		s, id := &g.Symbols[k.index], int(g.ids[k.index])
		if s.Distance != distance {
			distance, out, separators = s.Distance, appendGroup(out, s.Distance), separators+2
		}
		if bare != nil && bare[k.index] {
			out = append(header.AppendNumber(out, "@", id), referenceNote+"\n"...)
			continue
		}
		out = append(AppendSymbol(out, id, s), '\n')
		sound = sound && min(len(s.Name), len(s.Kind), len(s.Provenance), distance+1) > 0 && math.Abs(s.Score) <= math.MaxFloat64
	}
	if len(g.links.keys) > 0 {
		out, separators = append(header.AppendNumber(out, sectionPrefix+names.EdgesGroup+" [", len(g.links.keys)), "]\n"...), separators+3
	}
	for i, k := range g.links.keys {
		if n > cached && i%batch == 0 {
			g.prefetch(nil, g.links.keys[i:min(i+batch, len(g.links.keys))])
		}
		e, ends := &g.Edges[k.index], g.ends[k.index]
		var fields int
		out, fields = appendEdge(out, g.ids[ends.source], g.ids[ends.target], e)
		separators, sound = separators+fields, sound && e.Type != ""
	}
	g.out = out
	return body, separators, sound && len(g.links.keys) == len(g.Edges)
}

// Beyond so many symbols a graph is not in the processor's caches, and is fetched so many items at a time.
const cached, batch = 4096, 64

// prefetch reads some items before they are written. They lie in an order that the processor cannot foresee, so one
// at a time each would wait for memory; a short loop waits for all at once. The result only keeps the loads from being dropped.
//
//go:noinline
func (g *Graph) prefetch(symbols, edges []sortKey) (sum int) { //nolint:unparam // see above
	for _, k := range symbols {
		if s := &g.Symbols[k.index]; s.Name != "" {
			sum += s.Distance + int(s.Name[0]+s.Name[len(s.Name)-1])
		}
	}
	for _, k := range edges {
		sum += len(g.Edges[k.index].Status) + int(g.ends[k.index].source)
	}
	return sum
}
