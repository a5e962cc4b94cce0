package deltawire

import (
	"cmp"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Consumer follows one value. It is safe for concurrent use.
type Consumer struct {
	Setup // as a keyed set, it may have more or fewer columns than the producer's
	// Receiver resolves the bare references in the full payloads of a graph.
	Receiver atomic.Pointer[graphwire.Receiver]

	current atomic.Pointer[state]
}

// state is what a consumer holds: a set, a graph or else a tree. Without a root it can be no base.
type state struct {
	root  string
	set   *set
	graph *normalGraph
	tree  value
}

// Root returns the root to echo, or "".
func (c *Consumer) Root() string { return cmp.Or(c.current.Load(), &state{}).root }

// Apply gives the zero value behind a pointer the one that a reply leads to. Only if that succeeds too does
// c move on. It runs the caller's unmarshalers, which may call c, so no lock is held.
func (c *Consumer) Apply(data []byte, pointer any) *fault.Error {
	in := new(textio.Text)
	if err := in.Open(data, c.config); err != nil {
		return err
	}
	v := reflect.ValueOf(pointer).Elem()
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(c.coder.Type))
	}
	to, base := reflect.Indirect(v).Addr().UnsafePointer(), cmp.Or(c.current.Load(), &state{})
	var err *fault.Error
	switch isDelta, isUnchanged := in.Header.Flag("delta"), in.Header.Flag("unchanged"); {
	case (in.Header.Profile == header.Graph) != c.isGraph():
		return in.Locate(fault.New(fault.WrongPayload, "the consumer's type %v does not take the %s profile", v.Type(), in.Header.Profile), 0)
	case isDelta && (isUnchanged || in.Header.Value("base_root") == "" || in.Header.Value("new_root") == ""):
		err = in.Locate(fault.New(fault.MalformedDelta, "the header of a delta needs base_root and new_root, and cannot say unchanged"), 0)
	case isUnchanged:
		err = c.applyUnchanged(in, base, to)
	case isDelta:
		err = c.applyDelta(in, base, to)
	case c.isGraph():
		err = c.applyFullGraph(in, to)
	default:
		err = cmp.Or(c.applyFull(in, to), in.CutError(c.config))
	}
	// Without a line feed at its end, what is wrong with a reply is best explained by its being truncated.
	damage := []string{fault.RootMismatch, fault.MalformedDelta, fault.WrongPayload}
	if err != nil && in.Unterminated && (slices.Contains(damage, err.Code) || in.Body == in.End && err.Code != fault.BaseMismatch) {
		fault.AsTruncated(err)
	}
	return err
}

// applyUnchanged passes over the count in the header, since the root says more.
func (c *Consumer) applyUnchanged(in *textio.Text, base *state, to memory.Address) *fault.Error {
	lines := graphwire.NewScanner(in)
	if lines.Next() {
		lines.Fail(fault.MalformedDelta, "an unchanged payload is only a header")
	}
	if err := cmp.Or(lines.Err(), checkBase(base.root, in.Header.Value("pack_root"))); err != nil {
		return err
	}
	return c.deliver(base, to)
}

func (c *Consumer) applyDelta(in *textio.Text, base *state, to memory.Address) *fault.Error {
	next, err := c.afterDelta(in, base)
	if err := cmp.Or(err, checkRoot(next.root, in.Header.Value("new_root"))); err != nil {
		return err
	}
	err = c.deliver(&next, to)
	if err == nil && !c.current.CompareAndSwap(base, &next) {
		return fault.New(fault.BaseMismatch, "another reply was applied while this delta was being read; ask again with the current root")
	}
	return err
}

// afterDelta returns what a delta makes of base. A delta that cannot be read is reported before a wrong base.
func (c *Consumer) afterDelta(in *textio.Text, base *state) (next state, _ *fault.Error) {
	wrongBase := checkBase(base.root, in.Header.Value("base_root"))
	if c.isGraph() {
		d, err := readGraphDelta(in)
		if err := cmp.Or(err, wrongBase); err != nil {
			return next, err
		}
		return base.graph.apply(d, c.config)
	}
	err := c.parse(in, func(r *reader.Reader) (err *fault.Error) {
		switch {
		case wrongBase != nil:
			err = wrongBase
		case base.set != nil:
			next, err = base.set.apply(reader.Parser(r), reader.Peek(r))
		default:
			next, err = applyToTree(base.tree, reader.Parser(r), reader.Peek(r), c.config)
		}
		return err
	})
	return next, err
}

// parse calls read if the payload is valid in the generic profile.
func (c *Consumer) parse(in *textio.Text, read func(*reader.Reader) *fault.Error) *fault.Error {
	var failure *fault.Error
	err := govalue.DecodeGeneric(in, c.config, func(r *reader.Reader) { failure = read(r) })
	return cmp.Or(err, failure)
}

// deliver gives the target a copy of s. A set or a tree is read through a payload of its own.
func (c *Consumer) deliver(s *state, to memory.Address) (err *fault.Error) {
	if s.graph != nil {
		g := graphwire.New(c.config)
		defer graphwire.Release(g)
		graphwire.Fill(g, s.graph.Content)
		c.coder.FromGraph(g, to)
		return graphwire.Err(g)
	}
	// The limits on input have been applied to the reply that the caller gave.
	own := *c.config
	own.MaxInput, own.MaxLine, own.Repairs, own.Steps = own.MaxOutput, own.MaxOutput, nil, config.Steps{}
	own.OwnText = true
	own.Layout = config.Dense // which carries every number as it is spelled
	var data []byte
	if s.set != nil {
		data = (&schema{s.set.Schema.Columns, -1, c.schema.name}).appendTable([]byte(header.GenericLine), s.set.rows)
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
		err = govalue.DecodeGeneric(&in, &own, func(r *reader.Reader) { c.coder.Decode(r, to) })
	}
	return fault.Detach(err, "reading the new value")
}
