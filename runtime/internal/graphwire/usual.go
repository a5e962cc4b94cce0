package graphwire

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// A usual line is as an encoder writes it outside a session: single spaces, IDs that count from 0,
// and nothing wrong. The loops here read runs of such lines, and stop before any other, which leaves
// every error and every rarer form to the Scanner. Decoding takes 70% longer without them.

// usualLines reads the usual lines from pos on.
func (p *parser) usualLines() {
	switch {
	case !p.ascii || p.err != nil || p.trailer || p.byID != nil || p.g.names.shared != nil:
	case p.section == edgeSection:
		p.usualEdges()
	case p.section >= 0:
		for n := names.Batch; n == names.Batch; {
			n = p.usualSymbols()
		}
	}
}

// usualID reads the "@N" that stands between two offsets.
func usualID(src string, from, to int) (id int, ok bool) {
	n, ok := scalar.WordUint(rawmem.WordAt(src, from+1), to-from-1)
	return int(n), ok && src[from] == '@' && to > from+1
}

// usualSymbols reads up to a batch of node lines, and returns how many.
func (p *parser) usualSymbols() int {
	var list [names.Batch]string
	var starts [names.Batch + 1]int
	g, src, stops := p.g, p.in.Padded, p.stops
	first, n, at := len(g.Symbols), 0, p.pos
	g.Symbols = slices.Grow(g.Symbols, names.Batch)
	room := g.Symbols[first : first+names.Batch]
	for ; n < names.Batch && at < p.in.End; n++ {
		// Each field starts after a stop. One that is a space is never the last of the text.
		kind := stops.Next(at) + 1
		if id, ok := usualID(src, at, kind-1); !ok || id != first+n || src[kind-1] != ' ' {
			break
		}
		name := stops.Next(kind) + 1
		if src[name-1] != ' ' {
			break
		}
		score := stops.Next(name) + 1
		value, ok := shortScore(rawmem.WordAt(src, score))
		provenance := score + len("0.00 ")
		if !ok || src[score-1] != ' ' || src[provenance-1] != ' ' {
			break
		}
		end := stops.Next(provenance)
		if src[end] != '\n' || min(name-1-kind, score-1-name, end-provenance) == 0 {
			break
		}
		s := &room[n]
		list[n], starts[n], at = src[name:score-1], at, end+1
		s.Name, s.Kind, s.Provenance = list[n], Expand(src[kind:name-1]), src[provenance:end]
		s.Score, s.Distance = value, p.section
	}
	starts[n] = at
	added := g.names.addNew(list[:n])
	clear(room[added:n])
	g.Symbols, p.pos = g.Symbols[:first+added], starts[added]
	for id := first; id < len(g.Symbols); id++ {
		g.ids = append(g.ids, uint32(id))
	}
	return added
}

// usualEdges reads the lines of edges without a status.
func (p *parser) usualEdges() {
	g, src, stops := p.g, p.in.Padded, p.stops
	// No name is shared, so these are the symbols' names, in a quarter of the memory.
	list := g.names.index.Names()
	for at := p.pos; at < p.in.End; at = p.pos {
		space, arrow := stops.Next(at), at+1+scan.First(scan.Equal(rawmem.WordAt(src, at+1), '<'))
		if src[space] != ' ' || arrow >= space || src[arrow] != '<' {
			return
		}
		target, targetOK := usualID(src, at, arrow)
		source, sourceOK := usualID(src, arrow+1, space)
		end := stops.Next(space + 1)
		if !targetOK || !sourceOK || max(target, source) >= len(list) || src[end] != '\n' || end == space+1 {
			return
		}
		from, to := list[source], list[target]
		if len(from)+len(to) > g.config.MaxOutput-p.expansion {
			return
		}
		g.Edges = append(g.Edges, Edge{Source: from, Target: to, Type: src[space+1 : end]})
		p.pos, p.expansion = end+1, p.expansion+len(from)+len(to)
	}
}
