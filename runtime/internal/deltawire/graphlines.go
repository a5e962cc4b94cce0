package deltawire

import (
	"cmp"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

const (
	arrow = "->"
	// fullTokens carries the new graph's token count, since tokens= is that of the delta itself.
	// Other readers pass over a header field that they do not know (spec 16.5).
	fullTokens = "full_tokens"
)

// Append appends the payload of d.
func (d *GraphDelta) Append(dst []byte) []byte {
	dst = d.appendSavings(header.AppendNumber(d.append(dst, header.Graph), " tokens=", d.Cost))
	dst = header.AppendNonZero(dst, " budget=", d.Budget)
	dst = header.AppendNonZero(dst, " "+fullTokens+"=", d.Tokens)
	dst = appendSection(append(dst, '\n'), removed, len(d.Removed), func(dst []byte, i int) []byte {
		return append(append(append(dst, graphwire.Abbreviate(d.Removed[i].Kind)...), ' '), d.Removed[i].Name...)
	})
	dst = appendSection(dst, added, len(d.Added), func(dst []byte, i int) []byte {
		return scalar.AppendInt(append(graphwire.AppendSymbol(dst, d.FirstID+i, &d.Added[i]), ' '), int64(d.Added[i].Distance))
	})
	dst = appendSection(dst, edgesRemoved, len(d.EdgesRemoved), func(dst []byte, i int) []byte { return d.EdgesRemoved[i].append(dst) })
	return appendSection(dst, edgesAdded, len(d.EdgesAdded), func(dst []byte, i int) []byte { return d.EdgesAdded[i].append(dst) })
}

func appendSection(dst []byte, name string, lines int, appendLine func([]byte, int) []byte) []byte {
	if lines > 0 {
		dst = append(append(append(dst, "## "...), name...), '\n')
	}
	for i := range lines {
		dst = append(appendLine(dst, i), '\n')
	}
	return dst
}

func (l Link) append(dst []byte) []byte {
	dst = append(append(append(dst, l.Source...), " "+arrow+" "...), l.Target...)
	return append(append(dst, ' '), l.Type...)
}

func (l Link) excerpt() string { return fault.Excerpt(string(l.append(nil))) }

// ParseGraphDelta reads a delta in the graph profile.
func ParseGraphDelta(in *source.Text) (*GraphDelta, *fault.Error) {
	h, headerErr := readHeader(in)
	budget, budgetErr := graphwire.HeaderCount(in, "budget", 0)
	tokens, tokensErr := graphwire.HeaderCount(in, fullTokens, 0)
	if err := cmp.Or(headerErr, budgetErr, tokensErr); err != nil {
		return nil, err
	}
	d := &GraphDelta{Header: h, Budget: budget, Tokens: tokens}
	return d, d.readSections(graphwire.NewScanner(in))
}

func (d *GraphDelta) readSections(lines *graphwire.Scanner) *fault.Error {
	var section graphwire.Group
	n, last := 0, true
	for lines.Next() {
		switch {
		case lines.AtGroup():
			lines.EndGroup(section, n, "line", false)
			section, n = lines.Group(), 0
			if section.Name == "" || lineForms[section.Name] == "" {
				lines.Fail(fault.MalformedDelta, "%s is not a section of a delta: removed, added, edges_removed or edges_added", fault.Excerpt(lines.Line()))
			}
		case strings.HasPrefix(lines.Line(), header.TrailerPrefix):
			// The format does not say what its totals count in a delta, and the root shows more.
			lines.Trailer()
			last = false
		default:
			d.readLine(lines, section.Name)
			n++
		}
	}
	lines.EndGroup(section, n, "line", last)
	return lines.Err()
}

func (d *GraphDelta) readLine(lines *graphwire.Scanner, section string) {
	f := lines.Fields
	switch isEdge := len(f) == 4 && f[1] == arrow; {
	case section == removed && len(f) == 2:
		d.Removed = append(d.Removed, graphwire.Symbol{Kind: f[0], Name: f[1]})
	case section == added && len(f) == 6:
		var sym graphwire.Symbol
		lines.Symbol(&sym)
		distance, ok := graphwire.Natural(f[5])
		sym.Distance = distance
		if !ok {
			lines.Fail(fault.MalformedDelta, "%s is not a distance", fault.Excerpt(f[5]))
		}
		d.Added = append(d.Added, sym)
	case section == edgesRemoved && isEdge:
		d.EdgesRemoved = append(d.EdgesRemoved, Link{f[0], f[2], f[3]})
	case section == edgesAdded && isEdge:
		d.EdgesAdded = append(d.EdgesAdded, Link{f[0], f[2], f[3]})
	default:
		lines.Fail(fault.MalformedDelta, "%s stands where %s is expected", fault.Excerpt(lines.Line()), lineForms[section])
	}
}

var lineForms = map[string]string{
	"":           "a section, such as ## added,",
	removed:      `"kind name"`,
	added:        `"@id kind name score provenance distance"`,
	edgesRemoved: `"source -> target type"`,
	edgesAdded:   `"source -> target type"`,
}
