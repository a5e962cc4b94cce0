package graphwire

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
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
	known func(id int) Symbol

	session   bool // the header says so
	group     Group
	section   int  // of the group: a distance, noSection or edgeSection
	distance  int  // of the last group that had one
	before    int  // the items there were when the group began
	deferred  bool // some count was ?
	expansion int  // the bytes of the names that edges repeat
}

// Parse reads a payload in the graph profile into the empty g. known resolves the bare references
// of a session, to the zero Symbol if it cannot, and may be nil.
func Parse(g *Graph, in *textio.Text, known func(id int) Symbol) *fault.Error {
	p := parser{Scanner: Scanner{in: in, pos: in.Body}, g: g, known: known, session: in.Header.Flag("session"), section: noSection}
	g.stops = scalar.Mark(g.stops, in.Padded, in.End, ' ')
	ascii := separatorsAreASCII(in.Padded[:in.End])
	p.header()
	for p.Next() {
		switch first := p.Fields[0]; {
		case strings.HasPrefix(first, header.MetadataPrefix):
			// The counts by group are only informative (spec 8.4.1).
			p.endSection(false)
			p.checkTotals(p.Trailer(), p.at, false)
		case p.AtGroup():
			p.startGroup()
		case p.section == noSection:
			p.Fail(fault.MalformedLine, "%s stands before the first group, such as ## targets", fault.Excerpt(p.Line()))
		case p.section == edgeSection || strings.Contains(first, "<@"):
			p.edge()
		default:
			p.symbol()
		}
		switch {
		case !ascii || p.err != nil || p.trailer || len(g.byID) > 0 || g.names.ambiguous != nil:
			// The next lines need the checks of the Scanner too.
		case p.section == edgeSection:
			p.usualEdges()
		default:
			p.usualSymbols()
		}
	}
	p.checkEnds()
	p.endSection(true)
	p.checkTotals(in.Header.Fields, 0, true)
	if g.config.RequireComplete {
		p.requireEnd()
	}
	return p.err
}

func (p *parser) header() {
	g, fields := p.g, p.in.Header.Fields
	g.Tool, g.PackRoot, g.Budget, g.Tokens = fields.Value("tool"), fields.Value("pack_root"), p.HeaderCount("budget", 0), p.HeaderCount("tokens", 0)
	if g.Tool != "" && !isWord(g.Tool) || g.PackRoot != "" && !isWord(g.PackRoot) {
		p.Fail(fault.MalformedHeaderField, "a value in the header holds whitespace or a control character")
	}
	// The declared counts only spare the scratch memory from growing, and the input bounds them.
	symbols, edges := min(p.HeaderCount("symbols", 0), p.in.End/len("@0 a a 0.00 a\n")), min(p.HeaderCount("edges", 0), p.in.End/len("@0<@0 a\n"))
	g.names.index.Reserve(symbols)
	g.Symbols, g.Edges = slices.Grow(g.Symbols, symbols), slices.Grow(g.Edges, edges)
}

func (p *parser) startGroup() {
	p.endSection(false)
	p.group, p.before = p.Group(), len(p.g.Symbols)+len(p.g.Edges)
	p.deferred = p.deferred || p.group.count == "?"
	if p.group.Name == names.EdgesGroup {
		p.section = edgeSection
		return
	}
	distance, ok := distanceOf(p.group.Name, p.distance)
	if !ok {
		p.Fail(fault.MalformedLine, "%s is not a group of a graph, such as targets, related, extended, distance_3 or edges", fault.Excerpt(p.Line()))
	}
	p.section, p.distance = distance, distance
}

// distanceOf returns the distance of a group. The grammar allows any bare key as a name, and gives
// most no meaning. Those keep the previous distance, as they do in the official SDK.
func distanceOf(name string, previous int) (distance int, ok bool) {
	if digits, found := strings.CutPrefix(name, names.DistancePrefix); found && digits != "" && strings.Trim(digits, "0123456789") == "" {
		return Natural(digits)
	}
	if i := slices.Index(names.NearGroups, name); i >= 0 {
		return i, true
	}
	return previous, name != ""
}

func (p *parser) endSection(last bool) {
	item := "symbol"
	if p.section == edgeSection {
		item = "edge"
	}
	p.CheckCount(p.group, len(p.g.Symbols)+len(p.g.Edges)-p.before, item, last)
	p.group = Group{}
}

func (p *parser) checkTotals(fields header.Fields, at int, last bool) {
	p.CheckCount(Group{count: fields.Value("symbols"), at: at}, len(p.g.Symbols), "symbol", last)
	p.CheckCount(Group{count: fields.Value("edges"), at: at}, len(p.g.Edges), "edge", last)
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
