package deltawire

import (
	"cmp"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Consumer follows one value. It is safe for concurrent use.
type Consumer struct {
	Config *config.Config
	// Schema has columns if the consumer's type is a keyed set. The producer's may be more or fewer.
	Schema Schema
	// Receiver resolves the bare references in the full payloads of a graph.
	Receiver atomic.Pointer[graphwire.Receiver]

	current atomic.Pointer[state]
}

// state is what a consumer holds: a set, a graph or else a tree. Without a root it can be no base.
type state struct {
	root  string
	count int // of its rows, symbols or members
	set   *set
	graph *graph
	tree  value
}

// Root returns the root to echo, or "".
func (c *Consumer) Root() string { return cmp.Or(c.current.Load(), &state{}).root }

// Apply gives the target the value that a reply leads to. Only if that succeeds too does c move on. The
// target runs the caller's unmarshalers, which may call c, so no lock is held.
func (c *Consumer) Apply(data []byte, to govalue.Target) *fault.Error {
	in := new(textio.Text)
	if err := in.Open(data, c.Config); err != nil {
		return err
	}
	profile := header.Generic
	if to.Graph != nil {
		profile = header.Graph
	}
	base := cmp.Or(c.current.Load(), &state{})
	var err *fault.Error
	switch isDelta, isUnchanged := in.Header.Flag("delta"), in.Header.Flag("unchanged"); {
	case (in.Header.Profile == header.Graph) != (profile == header.Graph):
		return in.Locate(fault.New(fault.WrongPayload, "the consumer's type needs the %s profile, not the %s one", profile, in.Header.Profile), 0)
	case isDelta && isUnchanged:
		return in.Locate(fault.New(fault.MalformedDelta, "a payload cannot be both a delta and unchanged"), 0)
	case isUnchanged:
		err = c.applyUnchanged(in, base, to)
	case isDelta:
		err = c.applyDelta(in, base, to)
	case profile == header.Graph:
		err = c.applyFullGraph(in, to)
	default:
		err = cmp.Or(c.applyFull(in, to), in.CutError(c.Config))
	}
	// Without a line feed at its end, what is wrong with a reply is best explained by its being truncated.
	if err != nil && in.Unterminated && err.Code != fault.BaseMismatch {
		if in.Body == in.End || err.Code == fault.RootMismatch || err.Code == fault.MalformedDelta || err.Code == fault.WrongPayload {
			fault.AsTruncated(err)
		}
	}
	return err
}

func (c *Consumer) applyUnchanged(in *textio.Text, base *state, to govalue.Target) *fault.Error {
	lines, key := graphwire.NewScanner(in), "count"
	if to.Graph != nil {
		key = "symbols"
	}
	declared := lines.HeaderCount(key, base.count)
	if lines.Next() {
		lines.Fail(fault.MalformedDelta, "an unchanged payload is only a header")
	}
	if err := cmp.Or(lines.Err(), checkBase(base.root, in.Header.Value("pack_root"))); err != nil {
		return err
	}
	if declared != base.count {
		return in.Locate(fault.New(fault.CountMismatch, "%s=%d is declared but %d are held", key, declared, base.count), 0)
	}
	return c.deliver(base, to)
}

func (c *Consumer) applyDelta(in *textio.Text, base *state, to govalue.Target) *fault.Error {
	if in.Header.Value("base_root") == "" || in.Header.Value("new_root") == "" {
		return in.Locate(fault.New(fault.MalformedDelta, "the header of a delta needs base_root and new_root"), 0)
	}
	next, err := c.afterDelta(in, base)
	if err == nil {
		err = checkRoot(next.root, in.Header.Value("new_root"))
	}
	if err == nil {
		err = c.deliver(next, to)
	}
	if err == nil && !c.current.CompareAndSwap(base, next) {
		return fault.New(fault.BaseMismatch, "another reply was applied while this delta was being read; ask again with the current root")
	}
	return err
}

// afterDelta returns what a delta makes of base. A delta that cannot be read is reported before a wrong base.
func (c *Consumer) afterDelta(in *textio.Text, base *state) (next *state, _ *fault.Error) {
	wrongBase := checkBase(base.root, in.Header.Value("base_root"))
	if in.Header.Profile == header.Graph {
		d, err := readGraphDelta(in)
		if err := cmp.Or(err, wrongBase); err != nil {
			return nil, err
		}
		return base.graph.apply(d, c.Config)
	}
	err := c.parse(in, func(r *reader.Reader) (err *fault.Error) {
		switch {
		case wrongBase != nil:
			err = wrongBase
		case base.set != nil:
			next, err = base.set.apply(reader.Parser(r), reader.Peek(r))
		default:
			next, err = applyToTree(base.tree, reader.Parser(r), reader.Peek(r), c.Config)
		}
		return err
	})
	return next, err
}

func treeState(v value) *state { return &state{root: v.root(), count: len(v.members), tree: v} }

// parse calls read if the payload is valid in the generic profile.
func (c *Consumer) parse(in *textio.Text, read func(*reader.Reader) *fault.Error) *fault.Error {
	var failure *fault.Error
	err := govalue.DecodeGeneric(in, c.Config, func(r *reader.Reader) { failure = read(r) })
	return cmp.Or(err, failure)
}

// deliver gives the target a copy of s. A set or a tree is read through a payload of its own.
func (c *Consumer) deliver(s *state, to govalue.Target) (err *fault.Error) {
	if s.graph != nil {
		g := graphwire.New(c.Config)
		defer graphwire.Release(g)
		graphwire.Fill(g, s.graph.Content)
		to.Graph(g)
		return graphwire.Err(g)
	}
	// The limits on input have been applied to the reply that the caller gave.
	own := *c.Config
	own.MaxInput, own.MaxLine, own.Repairs, own.Steps = own.MaxOutput, own.MaxOutput, nil, config.Steps{}
	own.OwnText = true
	own.Layout = config.Dense // which carries every number as it is spelled
	var data []byte
	if s.set != nil {
		data = appendTable([]byte(header.GenericLine), Schema{c.Schema.Name, s.set.Columns, -1}, s.set.rows)
	} else {
		data, err = s.tree.payload(header.DenseLine, &own)
	}
	if len(data) > own.MaxOutput {
		return own.OutputError()
	}
	var in textio.Text
	if err == nil {
		err = in.Open(data, &own)
	}
	if err == nil {
		err = govalue.DecodeGeneric(&in, &own, to.Value)
	}
	return fault.Detach(err, "reading the new value")
}
