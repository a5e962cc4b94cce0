package graphs

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/source"
)

// The sections that are not a distance.
const (
	noSection = -1 - iota
	edgeSection
)

// parser reads a whole graph.
type parser struct {
	Scanner
	g     *Graph
	known func(id int) (Symbol, bool)
	byID  map[int]int // nil for as long as each symbol's ID is its index

	section   int // a distance, noSection or edgeSection
	sectionAt int
	declared  string // the count of the section, if it has one
	before    int    // the items there were when it began
	trailer   bool
	expansion int // the bytes of the names that edges repeat
}

// Parse reads a payload in the graph profile into the empty g. known resolves the bare references
// of a session, and may be nil.
func Parse(g *Graph, in *source.Text, c *config.Config, known func(id int) (Symbol, bool)) *fault.Error {
	g.config, g.ids = c, g.ids[:0]
	p := parser{g: g, known: known, section: noSection}
	p.reset(in, g.stops)
	g.stops = p.stops
	p.header()
	for p.Next() {
		switch first := p.Fields[0]; {
		case p.trailer:
			p.Fail(fault.MalformedLine, "the payload goes on after its trailer: %s", fault.Excerpt(p.Line()))
		case strings.HasPrefix(first, header.MetadataPrefix):
			p.readTrailer()
		case first == "##":
			p.group()
		case p.section == edgeSection:
			p.edge()
		case p.section == noSection:
			p.Fail(fault.MalformedLine, "%s stands before the first group, such as ## targets", fault.Excerpt(p.Line()))
		default:
			p.symbol()
		}
	}
	p.endSection(!p.trailer)
	p.checkTotals(in.Header.Fields, 0, !p.trailer)
	return p.err
}

func (p *parser) header() {
	g, fields := p.g, p.in.Header.Fields
	p.at, p.pos = 0, p.in.Body
	number := func(key string) int {
		text, present := fields.Get(key)
		n, ok := header.Count(text)
		if present && (!ok || n == header.MaxCount) {
			p.Fail(fault.MalformedHeaderField, "%s=%s is not a count", key, fault.Excerpt(text))
		}
		return n
	}
	g.Tool, g.PackRoot, g.Budget, g.Tokens = fields.Value("tool"), fields.Value("pack_root"), number("budget"), number("tokens")
	if g.Tool != "" && !isWord(g.Tool) || g.PackRoot != "" && !isWord(g.PackRoot) {
		p.Fail(fault.MalformedHeaderField, "a value in the header holds whitespace or a control character")
	}
	// The declared count only spares the index from growing, and the input bounds it.
	const shortestLine = len("@0 a a 0.00 a\n")
	g.names.index.Reserve(min(number("symbols"), p.in.End/shortestLine))
	number("edges")
}

// group reads a line of the form "## name" or "## name [count]".
func (p *parser) group() {
	p.endSection(false)
	p.sectionAt, p.declared = p.at, ""
	if len(p.Fields) == 3 {
		count, opened := strings.CutPrefix(p.Fields[2], "[")
		count, closed := strings.CutSuffix(count, "]")
		if _, ok := header.Count(count); !opened || !closed || !ok && count != "?" {
			p.Fail(fault.InvalidCount, "%s is not a count: digits without a leading zero, or ?, in brackets", fault.Excerpt(p.Fields[2]))
		}
		p.declared = count
	}
	var ok bool
	if len(p.Fields) == 2 || len(p.Fields) == 3 {
		p.section, ok = sectionNamed(p.Fields[1])
	}
	if !ok {
		p.Fail(fault.MalformedLine, "%s is not a group of a graph: targets, related, extended, distance_N or edges", fault.Excerpt(p.Line()))
	}
	p.before = len(p.g.Symbols) + len(p.g.Edges)
}

func sectionNamed(name string) (section int, ok bool) {
	if digits, found := strings.CutPrefix(name, distancePrefix); found {
		section, ok = header.Count(digits)
		return section, ok && section < header.MaxCount
	}
	if name == edgesGroup {
		return edgeSection, true
	}
	section = slices.Index(nearGroups, name)
	return section, section >= 0
}

func (p *parser) endSection(last bool) {
	p.checkCount(p.declared, len(p.g.Symbols)+len(p.g.Edges)-p.before, "lines", p.sectionAt, last)
	p.declared = ""
}

// checkCount compares a declared count, if it is one, with the actual one. last says that the
// input ended with nothing to mark its end, so that too few items mean a cut.
func (p *parser) checkCount(declared string, actual int, what string, at int, last bool) {
	if n, ok := header.Count(declared); ok && n != actual && p.err == nil {
		p.err = p.in.Locate(fault.New(fault.CountMismatch, "%s %s are declared but there are %d", declared, what, actual), at)
		if last && actual < n {
			fault.Cut(p.err)
		}
	}
}

func (p *parser) checkTotals(fields header.Fields, at int, last bool) {
	p.checkCount(fields.Value("symbols"), len(p.g.Symbols), "symbols", at, last)
	p.checkCount(fields.Value("edges"), len(p.g.Edges), "edges", at, last)
}

// readTrailer checks the totals of the summary. Its counts by group are only informative (spec 8.4.1).
func (p *parser) readTrailer() {
	p.endSection(false)
	fields, err := header.ParseTrailer(p.Line())
	p.report(err)
	p.checkTotals(fields, p.at, false)
	p.trailer = true
}

func (p *parser) symbol() {
	g, i := p.g, len(p.g.Symbols)
	g.Symbols = append(g.Symbols, Symbol{})
	s := &g.Symbols[i]
	var id int
	if len(p.Fields) == 4 && p.Fields[1] == "#" && p.Fields[2] == "previously" && p.Fields[3] == "transmitted" {
		id = p.reference(s)
	} else if id = p.Symbol(s); len(p.Fields) > 5 {
		p.failNodeLine()
	}
	if s.Distance = p.section; p.err == nil {
		p.declare(id, i)
		p.report(g.names.add(g.Symbols, i))
	}
	if p.err != nil {
		*s, g.Symbols = Symbol{}, g.Symbols[:i]
		p.err = inSymbol(p.err, i)
	}
}

func (p *parser) reference(s *Symbol) (id int) {
	id = p.id(p.Fields[0])
	var ok bool
	switch {
	case !p.in.Header.Flag("session"):
		p.Fail(fault.InvalidNodeLine, "a bare reference needs session=true in the header")
	case p.known == nil:
		p.Fail(fault.UnknownReference, "@%d refers to an earlier payload; read a session with a graph.Receiver", id)
	default:
		if *s, ok = p.known(id); !ok {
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
		p.Fail(fault.InvalidEdgeSyntax, "an edge is @target<@source, a type and perhaps a status; not %s", fault.Excerpt(p.Line()))
		p.err = inEdge(p.err, i)
		return
	}
	e := Edge{Target: p.nameOf(target), Source: p.nameOf(source), Type: p.Fields[1]}
	if len(p.Fields) == 3 && p.Fields[2] != unchanged {
		e.Status = p.Fields[2]
	}
	if p.expand(len(e.Source) + len(e.Target)); p.err != nil {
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
	name := p.g.Symbols[i].Name
	p.report(p.g.names.checkUnique(name))
	return name
}

// expand counts text that a short line stands for against the limit on output.
func (p *parser) expand(size int) {
	if p.expansion += size; p.expansion > p.g.config.MaxOutput {
		p.report(p.g.config.OutputError())
	}
}
