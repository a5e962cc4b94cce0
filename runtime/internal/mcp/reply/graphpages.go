package reply

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// A graph is kept as a list of its symbols, in the order in which a budget takes them. An edge stands with
// the later of its ends, so the rows from n on are just what a payload of n symbols lacks. They name symbols
// in full, since an edge of a graph cannot lead to another payload, and so they leave a session's IDs alone.
type symbolRow struct {
	graph.Symbol
	Edges []edgeRow `json:"edges,omitempty"`
}

// edgeRow is a graph.Edge without its usual, empty status.
type edgeRow struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Type   string `json:"edgeType"`
	Status string `json:"status,omitempty"`
}

// firstSymbols returns as much of a graph as is within the limit, and keeps the rest. Writing advances a
// session and so is done once, with a handle that may turn out not to be needed.
func (c *Call[In, Out]) firstSymbols(ctx context.Context, out Out, limit Limit) (string, error) {
	secret := c.newSecret()
	tell := func(to *config.Config) { to.Budget.MoreSymbols = nextRows(secret) }
	text, err := c.write(ctx, out, append(c.options(), gcf.Budget(limit.Tokens, limit.Count), tell), c.settings.Deltas)
	if err != nil || !strings.Contains(text, secret) {
		return text, err
	}
	rows, err := symbolRows(out, c.config)
	if err != nil {
		return "", err
	}
	_ = c.keep(ctx, secret, &answer{Tool: c.tool, Text: string(rows), IsValue: true, AsJSON: c.wantsJSON(), Tokens: limit.Tokens}) // then the page is lost
	return text, nil
}

// symbolRows returns the JSON of the list that a graph is kept as.
func symbolRows(out any, c *config.Config) ([]byte, error) {
	g, err := walker.GraphOf(out, c)
	if err != nil {
		return nil, fault.AsError(err)
	}
	defer graphwire.Release(g)
	symbols, edges := graphwire.Ranks(g)
	rows := make([]symbolRow, len(symbols))
	for i, rank := range symbols {
		s := &g.Symbols[i]
		rows[rank].Symbol = graph.Symbol{QualifiedName: s.Name, Kind: s.Kind, Score: s.Score, Provenance: s.Provenance, Distance: s.Distance}
	}
	for i, rank := range edges {
		if rank < len(rows) {
			rows[rank].Edges = append(rows[rank].Edges, edgeRow(g.Edges[i]))
		}
	}
	return json.Marshal(rows)
}

// inSession is Session.Prepare under the options of one call.
func inSession(session *graph.Session, out any, c *config.Config) (data []byte, commit func(), _ error) {
	g, err := walker.GraphOf(out, c)
	if err != nil {
		return nil, nil, fault.AsError(err)
	}
	defer graphwire.Release(g)
	data, commit, err = graphwire.Open(session).Encode(g)
	return data, commit, fault.AsError(err)
}
