package graphs

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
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
	deferred  bool   // some count was ?
	trailer   bool
	expansion int // the bytes of the names that edges repeat
}

// Parse reads a payload in the graph profile into the empty g. known resolves the bare references
// of a session, and may be nil.
func Parse(g *Graph, in *source.Text, known func(id int) (Symbol, bool)) *fault.Error {
	g.ids = g.ids[:0]
	p := parser{g: g, known: known, section: noSection}
	p.reset(in, g.stops)
	g.stops = p.stops
	p.header()
	for ; p.Next(); p.plainLines() {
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
	p.checkEnds()
	p.endSection(!p.trailer)
	p.checkTotals(in.Header.Fields, 0, !p.trailer)
	if g.config.RequireComplete {
		p.requireEnd()
	}
	return p.err
}

func (p *parser) header() {
	g, fields := p.g, p.in.Header.Fields
	p.at, p.pos = 0, p.in.Body
	number := func(key string) int {
		n, err := HeaderCount(fields, key, 0)
		p.report(err)
		return n
	}
	g.Tool, g.PackRoot, g.Budget, g.Tokens = fields.Value("tool"), fields.Value("pack_root"), number("budget"), number("tokens")
	if g.Tool != "" && !isWord(g.Tool) || g.PackRoot != "" && !isWord(g.PackRoot) {
		p.Fail(fault.MalformedHeaderField, "a value in the header holds whitespace or a control character")
	}
	// The declared counts only spare the scratch memory from growing, and the input bounds them.
	symbols, edges := min(number("symbols"), p.in.End/len("@0 a a 0.00 a\n")), min(number("edges"), p.in.End/len("@0<@0 a\n"))
	g.names.index.Reserve(symbols)
	g.Symbols, g.Edges = slices.Grow(g.Symbols, symbols+shape.Batch), slices.Grow(g.Edges, edges)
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
		p.declared, p.deferred = count, p.deferred || count == "?"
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
		return Natural(digits)
	}
	if name == edgesGroup {
		return edgeSection, true
	}
	section = slices.Index(nearGroups, name)
	return section, section >= 0
}

func (p *parser) endSection(last bool) {
	item := "symbol"
	if p.section == edgeSection {
		item = "edge"
	}
	p.checkCount(p.declared, len(p.g.Symbols)+len(p.g.Edges)-p.before, item, p.sectionAt, last)
	p.declared = ""
}

// checkCount compares a declared count, if it is one, with the actual one. last says that the
// input ended with nothing to mark its end, so that too few items mean a cut.
func (p *parser) checkCount(declared string, actual int, item string, at int, last bool) {
	if n, ok := header.Count(declared); ok && n != actual && p.err == nil {
		p.err = p.in.Locate(header.CountError(declared, actual, item), at)
		if last && actual < n {
			fault.Cut(p.err)
		}
	}
}

func (p *parser) checkTotals(fields header.Fields, at int, last bool) {
	p.checkCount(fields.Value("symbols"), len(p.g.Symbols), "symbol", at, last)
	p.checkCount(fields.Value("edges"), len(p.g.Edges), "edge", at, last)
}

// requireEnd refuses a stream without a trailer. A stream has no totals in its header, or defers
// the count of its edges.
func (p *parser) requireEnd() {
	_, symbols := p.in.Header.Get("symbols")
	_, edges := p.in.Header.Get("edges")
	if p.err != nil || p.trailer || symbols && (edges || !p.deferred) {
		return
	}
	n := len(p.g.Symbols)
	if p.section == edgeSection {
		n = len(p.g.Edges)
	}
	p.err = p.in.Locate(header.MissingTrailer(n), p.in.End)
}

// readTrailer checks the totals of the summary. Its counts by group are only informative (spec 8.4.1).
func (p *parser) readTrailer() {
	p.endSection(false)
	fields, err := header.ParseTrailer(p.Line())
	p.report(err)
	p.checkTotals(fields, p.at, false)
	p.trailer = true
}
