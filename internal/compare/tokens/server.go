package tokens

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gcfgen/gcfgen/examples/mcpserver/index"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// serverBudget is the example server's default.
const serverBudget = 3000

// netHTTP opens the standard library's net/http, which is real code that comes with Go.
func netHTTP(ctx context.Context) (*index.Workspace, error) {
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	return index.Open(filepath.Join(strings.TrimSpace(string(root)), "src", "net", "http"))
}

// serverRows asks each tool for a small, a middling and a large answer.
func (c *Counter) serverRows(ctx context.Context, w *index.Workspace) ([]Row, error) {
	var rows []Row
	add := func(name, size string, answer any) error {
		counts, err := c.count(answer)
		rows = append(rows, Row{Name: name, Size: size, Counts: counts})
		return err
	}
	for _, path := range []string{"net/http/pprof", "net/http/httputil", "net/http"} {
		answer, err := w.Symbols(ctx, index.SymbolsQuery{Package: path})
		if err == nil {
			err = add("`list_symbols` "+path, fmt.Sprint(len(answer.Symbols), " rows"), answer)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, name := range []string{"http.StripPrefix", "http.ReadRequest", "http.Header.Set"} {
		answer, err := w.References(ctx, index.ReferencesQuery{Symbol: name, Limit: 1000})
		if err != nil {
			return nil, err
		}
		if err := add("`find_references` "+name, fmt.Sprint(len(answer.References), " rows"), answer); err != nil {
			return nil, err
		}
		// The server offers deltas here, so its answer carries a pack root.
		sent, err := delta.NewProducer[*index.References]().Respond(answer, "")
		err = errors.Join(err, c.tokens(&rows[len(rows)-1].GCF, sent))
		if err != nil {
			return nil, err
		}
	}
	for _, name := range []string{"http.ParseCookie", "http.Redirect", "http.Transport.roundTrip"} {
		answer, sent, err := symbolContext(ctx, w, name)
		if err == nil {
			err = add("`symbol_context` "+name, fmt.Sprintf("%d symbols, %d edges", len(answer.Symbols), len(answer.Edges)), answer)
		}
		if err == nil {
			err = c.tokens(&rows[len(rows)-1].GCF, sent)
		}
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// symbolContext returns the part of a call graph that fits the server's budget, and its payload.
func symbolContext(ctx context.Context, w *index.Workspace, name string) (*index.CallGraph, []byte, error) {
	g, err := w.CallGraph(ctx, index.CallGraphQuery{Symbol: name})
	if err != nil {
		return nil, nil, err
	}
	sent, err := graph.Pack(g, serverBudget, nil)
	if err != nil {
		return nil, nil, err
	}
	return g, sent, g.UnmarshalGCF(sent)
}

// exploration follows a request from the client down to the connection, as a reader of the code might.
func exploration(ctx context.Context, w *index.Workspace) ([]*index.CallGraph, error) {
	var answers []*index.CallGraph
	for _, name := range []string{
		"Client.Do", "Client.do", "Client.send", "send", "Transport.RoundTrip", "Transport.roundTrip",
		"Transport.getConn", "Transport.dialConn", "persistConn.roundTrip", "persistConn.readLoop",
	} {
		g, _, err := symbolContext(ctx, w, "net/http."+name)
		if err != nil {
			return nil, err
		}
		answers = append(answers, g)
	}
	return answers, nil
}
