package graphwire

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// symbol reads a node line or a bare reference.
func (p *parser) symbol() {
	g, i, id := p.g, len(p.g.Symbols), p.id(p.Fields[0])
	var s Symbol
	switch {
	case len(p.Fields) == 5:
		s = p.Symbol(p.section)
	case slices.Equal(p.Fields[1:], []string{"#", "previously", "transmitted"}):
		s = p.reference(id)
	default:
		p.Fail(fault.InvalidNodeLine, "a symbol has five fields, @id kind name score provenance, not %s", fault.Excerpt(p.Line()))
	}
	if p.indexOf(id) >= 0 {
		p.Fail(fault.InvalidSymbolID, "@%d is declared twice", id)
	}
	if p.err == nil {
		p.report(g.names.add(s.Name, s.Kind))
	}
	if p.err != nil {
		p.err = inSymbol(p.err, i)
		return
	}
	g.Symbols, g.ids = append(g.Symbols, s), append(g.ids, uint32(id))
	if id != i {
		g.byID[id] = i + 1
	}
}

func (p *parser) reference(id int) (s Symbol) {
	if p.known != nil {
		s = p.known(id)
	}
	switch {
	case !p.session:
		p.Fail(fault.InvalidNodeLine, "a bare reference needs session=true in the header")
	case p.known == nil:
		p.Fail(fault.UnknownReference, "@%d refers to an earlier payload; read a session with a %s", id, fault.Option("graph.Receiver"))
	case s.Name == "":
		p.Fail(fault.UnknownReference, "@%d has not been received in this session; ask for a full payload", id)
	}
	s.Distance = p.section
	p.expand(len(s.Name) + len(s.Kind) + len(s.Provenance))
	return s
}

// indexOf returns that of the symbol with an ID, or -1. Outside a session the two are usually the same.
func (p *parser) indexOf(id int) int {
	if id < len(p.g.ids) && p.g.ids[id] == uint32(id) {
		return id
	}
	return p.g.byID[id] - 1
}

// edge reads a line of the form "@target<@source type [status]".
func (p *parser) edge() {
	var e Edge
	if target, source, ok := strings.Cut(p.Fields[0], "<"); ok && (len(p.Fields) == 2 || len(p.Fields) == 3) {
		e = Edge{Target: p.nameOf(target), Source: p.nameOf(source), Type: p.Fields[1]}
	} else {
		p.Fail(fault.InvalidEdgeSyntax, "an edge is @target<@source, a type and perhaps a status, not %s", fault.Excerpt(p.Line()))
	}
	if len(p.Fields) == 3 && p.Fields[2] != unchanged {
		e.Status = p.Fields[2]
	}
	p.expand(len(e.Source) + len(e.Target))
	if p.err != nil {
		p.err = inEdge(p.err, len(p.g.Edges))
		return
	}
	p.g.Edges = append(p.g.Edges, e)
}

// nameOf returns the name of the symbol at one end of an edge.
func (p *parser) nameOf(field string) string {
	if i := p.indexOf(p.id(field)); i >= 0 {
		return p.g.Symbols[i].Name
	}
	p.Fail(fault.UnknownEdgeReference, "@%d is not declared above", p.id(field))
	return ""
}

// checkEnds refuses an edge whose end has the name of several symbols, which may stand below it.
func (p *parser) checkEnds() {
	names := &p.g.names
	for i := 0; names.ambiguous != nil && p.err == nil && i < len(p.g.Edges); i++ {
		if _, err := names.resolve(&p.g.Edges[i], false); err != nil {
			p.err = p.in.Locate(inEdge(err, i), p.at)
		}
	}
}

// expand counts text that a short line stands for against the limit on output.
func (p *parser) expand(size int) {
	p.expansion += size
	if p.expansion > p.g.config.MaxOutput {
		p.report(p.g.config.OutputError())
	}
}
