package graphwire

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// A usual line is as an encoder writes it outside a session: single spaces, IDs that count from 0,
// and nothing wrong. The loops here read runs of such lines, and stop before any other, which leaves
// every error and every rarer form to the Scanner. Decoding takes 70% longer without them.
// They need a text in which nothing outside ASCII separates, and no name that several symbols have.

// has checks no bounds. It is only given a stop, or an offset that the padding after a stop covers.
func has(src string, i int, c byte) bool { return memory.ByteAt(src, i) == c }

// usualID reads the "@N" that stands between two offsets.
func usualID(src string, from, to int) (id int, ok bool) {
	n, ok := scalar.WordUint(memory.WordAt(src, from+1), to-from-1)
	return int(n), ok && has(src, from, '@') && to > from+1
}

// usualSymbols reads node lines.
func (p *parser) usualSymbols() {
	g, src, stops := p.g, p.in.Padded, p.g.stops
	for at := p.pos; at < p.in.End; at = p.pos {
		// Each field starts after a stop. One that is a space is never the last of the text.
		kind := stops.Next(at) + 1
		if id, ok := usualID(src, at, kind-1); !ok || id != len(g.Symbols) || !has(src, kind-1, ' ') {
			return
		}
		name := stops.Next(kind) + 1
		if !has(src, name-1, ' ') {
			return
		}
		score := stops.Next(name) + 1
		value, ok := shortScore(memory.WordAt(src, score))
		provenance := score + len("0.00 ")
		if !ok || !has(src, score-1, ' ') || !has(src, provenance-1, ' ') {
			return
		}
		end := stops.Next(provenance)
		if !has(src, end, '\n') || min(name-1-kind, score-1-name, end-provenance) == 0 {
			return
		}
		nameText, kindText := src[name:score-1], Expand(src[kind:name-1])
		if _, isNew := g.names.index.Add(nameText); !isNew {
			return
		}
		g.ids, g.names.kinds, p.pos = append(g.ids, uint32(len(g.Symbols))), append(g.names.kinds, kindText), end+1
		g.Symbols = append(g.Symbols, Symbol{nameText, kindText, src[provenance:end], value, p.section})
	}
}

// usualEdges reads the lines of edges.
func (p *parser) usualEdges() {
	g, src, stops, names := p.g, p.in.Padded, p.g.stops, p.g.names.index.Names()
	for at := p.pos; at < p.in.End; at = p.pos {
		space, arrow := stops.Next(at), at+1+scalar.First(scalar.Equal(memory.WordAt(src, at+1), '<'))
		if !has(src, space, ' ') || arrow >= space || !has(src, arrow, '<') {
			return
		}
		target, targetOK := usualID(src, at, arrow)
		source, sourceOK := usualID(src, arrow+1, space)
		end, status := stops.Next(space+1), ""
		edgeType := src[space+1 : end]
		if start := end + 1; has(src, end, ' ') {
			end = stops.Next(start)
			status = src[start:end]
		}
		if !targetOK || !sourceOK || max(target, source) >= len(names) || !has(src, end, '\n') || edgeType == "" || status == unchanged {
			return
		}
		from, to := names[source], names[target]
		if len(from)+len(to) > g.config.MaxOutput-p.expansion {
			return
		}
		g.Edges = append(g.Edges, Edge{Source: from, Target: to, Type: edgeType, Status: status})
		p.pos, p.expansion = end+1, p.expansion+len(from)+len(to)
	}
}
