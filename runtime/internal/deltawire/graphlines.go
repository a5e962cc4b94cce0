package deltawire

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// GraphDelta leads from one graph to another. A symbol that has changed is removed and added.
type GraphDelta struct {
	Tool, BaseRoot, NewRoot string
	// Budget and Tokens are those of the new graph.
	Budget, Tokens int
	// Cost and FullCost are the tokens of the delta and of the full payload. They are advisory,
	// and are not read back.
	Cost, FullCost int
	// Only the kinds and names of removed symbols count, and no edge has a status.
	Symbols Changes[graphwire.Symbol]
	Edges   Changes[graphwire.Edge]
	// FirstID numbers the first added symbol. Nothing refers to these IDs, but a model sees them.
	FirstID int
}

// fullTokens carries the new graph's token count, since tokens= is that of the delta itself.
// Other readers pass over a header field that they do not know (spec 16.5).
const fullTokens = "full_tokens"

func symbolLine(s graphwire.Symbol) string { return graphwire.Abbreviate(s.Kind) + " " + s.Name }
func edgeLine(e graphwire.Edge) string     { return e.Source + " -> " + e.Target + " " + e.Type }

// Payload returns the text of d.
func (d *GraphDelta) Payload() []byte {
	savings := math.Floor(100*float64(d.FullCost-d.Cost)/float64(max(d.FullCost, 1)) + 0.5)
	dst := fmt.Appendf(deltaHeader(header.Graph, d.Tool, d.BaseRoot, d.NewRoot), " tokens=%d savings=%d%%", d.Cost, int(savings))
	dst = append(header.AppendNonZero(header.AppendNonZero(dst, " budget=", d.Budget), " "+fullTokens+"=", d.Tokens), '\n')
	section := func(name string, lines []string) {
		if len(lines) > 0 {
			dst = appendLine(append(dst, "## "+name+"\n"...), lines, '\n')
		}
	}
	declarations := make([]string, len(d.Symbols.Added))
	for i, s := range d.Symbols.Added {
		declarations[i] = string(header.AppendNumber(graphwire.AppendSymbol(nil, d.FirstID+i, &s), " ", s.Distance))
	}
	section(removed, each(d.Symbols.Removed, symbolLine))
	section(added, declarations)
	section(edgesRemoved, each(d.Edges.Removed, edgeLine))
	section(edgesAdded, each(d.Edges.Added, edgeLine))
	return dst
}

// readGraphDelta reads all but the roots. It copies what a consumer keeps, so that the payload can be freed.
func readGraphDelta(in *textio.Text) (*GraphDelta, *fault.Error) {
	lines := graphwire.NewScanner(in)
	d := &GraphDelta{Tool: in.Header.Value("tool"), Budget: lines.HeaderCount("budget", 0), Tokens: lines.HeaderCount(fullTokens, 0)}
	var section graphwire.Group
	n := 0
	for lines.Next() {
		switch {
		case lines.AtGroup():
			lines.CheckCount(section, n, "line", false)
			section, n = lines.Group(), 0
			if !slices.Contains([]string{removed, added, edgesRemoved, edgesAdded}, section.Name) {
				lines.Fail(fault.MalformedDelta, "%s is not a section of a delta: removed, added, edges_removed or edges_added", fault.Excerpt(lines.Line()))
			}
		case strings.HasPrefix(lines.Line(), header.TrailerPrefix):
			// The format does not say what its totals count in a delta, and the root shows more.
			lines.Trailer()
		default:
			lines.Fields = each(lines.Fields, strings.Clone)
			d.readLine(lines, section.Name)
			n++
		}
	}
	lines.CheckCount(section, n, "line", true)
	return d, lines.Err()
}

func (d *GraphDelta) readLine(lines *graphwire.Scanner, section string) {
	f := lines.Fields
	distance, hasDistance := graphwire.Natural(f[len(f)-1])
	switch isEdge := len(f) == 4 && f[1] == "->"; {
	case section == removed && len(f) == 2:
		d.Symbols.Removed = append(d.Symbols.Removed, graphwire.Symbol{Kind: f[0], Name: f[1]})
	case section == added && len(f) == 6 && hasDistance:
		d.Symbols.Added = append(d.Symbols.Added, lines.Symbol(distance))
	case section == edgesRemoved && isEdge:
		d.Edges.Removed = append(d.Edges.Removed, graphwire.Edge{Source: f[0], Target: f[2], Type: f[3]})
	case section == edgesAdded && isEdge:
		d.Edges.Added = append(d.Edges.Added, graphwire.Edge{Source: f[0], Target: f[2], Type: f[3]})
	default:
		lines.Fail(fault.MalformedDelta, `%s does not belong here: ## removed has "kind name", ## added "@id kind name score provenance distance", and the others "source -> target type"`, fault.Excerpt(lines.Line()))
	}
}
