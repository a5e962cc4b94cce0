package deltawire

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// GraphConsumer follows one graph. It is safe for concurrent use.
type GraphConsumer struct {
	Config *config.Config
	// Receiver resolves the bare references in full payloads.
	Receiver atomic.Pointer[graphwire.Receiver]

	held atomic.Pointer[Graph] // nil if the last payload had no root
}

// noGraph stands in for a graph that is not held.
var noGraph = new(Graph)

// Root returns the root to echo, or "".
func (c *GraphConsumer) Root() string { return cmp.Or(c.held.Load(), noGraph).root }

// Apply has take copy the graph that a reply leads to. Only if that succeeds too does c move on.
func (c *GraphConsumer) Apply(data []byte, take func(*graphwire.Graph)) *fault.Error {
	in, err := open(data, c.Config, header.Graph)
	if err != nil {
		return err
	}
	base := cmp.Or(c.held.Load(), noGraph)
	switch {
	case in.Header.Flag("unchanged"):
		err = checkUnchanged(in, base.root, "symbols", len(base.symbols))
		if err == nil {
			err = c.adopt(in, base, base, take)
		}
	case in.Header.Flag("delta"):
		err = c.delta(in, base, take)
	default:
		err = c.full(in, take)
	}
	if err != nil {
		return explain(in, err)
	}
	return nil
}

func (c *GraphConsumer) delta(in *source.Text, base *Graph, take func(*graphwire.Graph)) *fault.Error {
	d, err := ParseGraphDelta(in)
	if err != nil {
		return err
	}
	next, err := base.Apply(d)
	if err != nil {
		return err
	}
	if next.size() > c.Config.MaxOutput {
		return c.Config.OutputError()
	}
	return c.adopt(in, base, next, take)
}

func (c *GraphConsumer) full(in *source.Text, take func(*graphwire.Graph)) *fault.Error {
	parsed, g := graphwire.New(c.Config), graphwire.New(c.Config)
	defer graphwire.Release(parsed)
	defer graphwire.Release(g)
	learn, err := c.Receiver.Load().Parse(parsed, in)
	if err != nil {
		return err
	}
	// The receiver learns from the graph as it was parsed, so a copy is normalised.
	(&Graph{tool: parsed.Tool, budget: parsed.Budget, tokens: parsed.Tokens, symbols: parsed.Symbols, edges: parsed.Edges}).CopyTo(g)
	next, err := Snapshot(g)
	if err != nil {
		return err
	}
	verified, err := verify(in, next.root)
	if err != nil {
		return err
	}
	if !verified {
		if _, counted := in.Header.Get("symbols"); !counted && !strings.Contains(in.Padded, "\n"+header.TrailerPrefix) {
			return in.Locate(fault.New(fault.WrongPayload, "the payload has no pack root, count of symbols or trailer to show that it is whole"), 0)
		}
		next.root = ""
	}
	err = c.adopt(in, nil, next, take)
	if err == nil {
		learn()
	}
	return err
}

func (c *GraphConsumer) adopt(in *source.Text, base, next *Graph, take func(*graphwire.Graph)) *fault.Error {
	g := graphwire.New(c.Config)
	defer graphwire.Release(g)
	next.CopyTo(g)
	take(g)
	if graphwire.Err(g) != nil {
		return graphwire.Err(g)
	}
	if next.root == "" {
		next = nil
	}
	return advance(&c.held, in, base, next)
}
