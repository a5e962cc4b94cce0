package deltas

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphs"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/source"
)

// GraphConsumer follows one graph.
type GraphConsumer struct {
	Config *config.Config
	// Receiver resolves the bare references in full payloads.
	Receiver *graphs.Receiver

	held Graph // empty and without a root, if the last payload had none
}

// Root returns the root to echo, or "".
func (c *GraphConsumer) Root() string { return c.held.root }

// Apply has take copy the graph that a reply leads to. Only if that succeeds too does c move on.
func (c *GraphConsumer) Apply(data []byte, take func(*graphs.Graph)) *fault.Error {
	in, err := open(data, c.Config, header.Graph)
	if err != nil {
		return err
	}
	switch {
	case in.Header.Flag("unchanged"):
		if err = checkUnchanged(in, c.held.root, "symbols", len(c.held.symbols)); err == nil {
			err = c.adopt(&c.held, take)
		}
	case in.Header.Flag("delta"):
		err = c.delta(in, take)
	default:
		err = c.full(in, take)
	}
	if err != nil {
		return explain(in, err)
	}
	return nil
}

func (c *GraphConsumer) delta(in *source.Text, take func(*graphs.Graph)) *fault.Error {
	d, err := ParseGraphDelta(in)
	if err != nil {
		return err
	}
	next, err := c.held.Apply(d)
	if err != nil {
		return err
	}
	if next.size() > c.Config.MaxOutput {
		return c.Config.OutputError()
	}
	return c.adopt(next, take)
}

func (c *GraphConsumer) full(in *source.Text, take func(*graphs.Graph)) *fault.Error {
	parsed, g := graphs.New(c.Config), graphs.New(c.Config)
	defer graphs.Release(parsed)
	defer graphs.Release(g)
	learn, err := c.Receiver.Parse(parsed, in)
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
	if err = c.adopt(next, take); err == nil {
		learn()
	}
	return err
}

func (c *GraphConsumer) adopt(next *Graph, take func(*graphs.Graph)) *fault.Error {
	g := graphs.New(c.Config)
	defer graphs.Release(g)
	next.CopyTo(g)
	if take(g); graphs.Err(g) != nil {
		return graphs.Err(g)
	}
	if c.held = *next; next.root == "" {
		c.held = Graph{}
	}
	return nil
}
