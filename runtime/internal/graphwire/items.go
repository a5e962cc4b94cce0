package graphwire

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// symbol reads a node line or a bare reference.
func (p *parser) symbol() {
	g, i := p.g, len(p.g.Symbols)
	var id int
	var s Symbol
	switch {
	case slices.Equal(p.Fields[1:], []string{"#", "previously", "transmitted"}):
		id = p.reference(&s)
		s.Distance = p.section
	case len(p.Fields) == 5:
		id, s = p.Symbol(p.section)
	default:
		p.id(p.Fields[0])
		p.Fail(fault.InvalidNodeLine, "a symbol has five fields, @id kind name score provenance, not %s", fault.Excerpt(p.Line()))
	}
	if p.err == nil {
		p.declare(id, i)
		p.report(g.names.add(s.Name, s.Kind))
	}
	if p.err != nil {
		p.err = inSymbol(p.err, i)
		return
	}
	g.Symbols = append(g.Symbols, s)
}

func (p *parser) reference(s *Symbol) (id int) {
	id = p.id(p.Fields[0])
	var ok bool
	switch {
	case !p.in.Header.Flag("session"):
		p.Fail(fault.InvalidNodeLine, "a bare reference needs session=true in the header")
	case p.known == nil:
		p.Fail(fault.UnknownReference, "@%d refers to an earlier payload; read a session with a %s", id, fault.Option("graph.Receiver"))
	default:
		*s, ok = p.known(id)
		if !ok {
			p.Fail(fault.UnknownReference, "@%d has not been received in this session; ask for a full payload", id)
		}
		p.expand(len(s.Name) + len(s.Kind) + len(s.Provenance))
	}
	return id
}

// declare gives symbol i its ID.
func (p *parser) declare(id, i int) {
	p.g.ids = append(p.g.ids, uint32(id))
	if p.byID == nil && id == i {
		return
	}
	if p.byID == nil {
		p.byID = make(map[int]int)
		for earlier := range i {
			p.byID[earlier] = earlier
		}
	}
	if _, taken := p.byID[id]; taken {
		p.Fail(fault.InvalidSymbolID, "@%d is declared twice", id)
	}
	p.byID[id] = i
}

// edge reads a line of the form "@target<@source type [status]".
func (p *parser) edge() {
	g, i := p.g, len(p.g.Edges)
	target, source, ok := strings.Cut(p.Fields[0], "<")
	if !ok || len(p.Fields) < 2 || len(p.Fields) > 3 {
		p.Fail(fault.InvalidEdgeSyntax, "an edge is @target<@source, a type and perhaps a status, not %s", fault.Excerpt(p.Line()))
		p.err = inEdge(p.err, i)
		return
	}
	e := Edge{Target: p.nameOf(target), Source: p.nameOf(source), Type: p.Fields[1]}
	if len(p.Fields) == 3 && p.Fields[2] != unchanged {
		e.Status = p.Fields[2]
	}
	p.expand(len(e.Source) + len(e.Target))
	if p.err != nil {
		p.err = inEdge(p.err, i)
		return
	}
	g.Edges = append(g.Edges, e)
}

// nameOf returns the name of the symbol at one end of an edge.
func (p *parser) nameOf(field string) string {
	id := p.id(field)
	i, ok := id, id < len(p.g.Symbols)
	if p.byID != nil {
		i, ok = p.byID[id]
	}
	if !ok {
		p.Fail(fault.UnknownEdgeReference, "@%d is not declared above", id)
		return ""
	}
	p.report(p.g.names.checkEnd(p.g.Symbols[i].Name))
	return p.g.Symbols[i].Name
}

// checkEnds refuses an edge whose end has become ambiguous through a symbol below it.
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
