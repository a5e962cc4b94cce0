package deltawire

import (
	"slices"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// SetConsumer follows one keyed set. It holds the producer's columns, which may be more or fewer
// than those of its Schema. It is safe for concurrent use.
type SetConsumer struct {
	Config *config.Config
	Schema Schema // without columns if the consumer's type is no keyed set, so that every payload is plain

	held atomic.Pointer[Set] // nil if the last payload had no root
}

// Root returns the root to echo, or "".
func (c *SetConsumer) Root() string { return c.held.Load().Root() }

// Apply has decode take the value that a reply leads to. Only if that succeeds too does c move on.
func (c *SetConsumer) Apply(data []byte, decode func(*reader.Reader)) *fault.Error {
	in, err := open(data, c.Config, header.Generic)
	if err != nil {
		return err
	}
	return c.apply(in, decode)
}

func (c *SetConsumer) apply(in *source.Text, decode func(*reader.Reader)) (err *fault.Error) {
	base := c.held.Load()
	next, verified := base, true
	switch _, keyed := in.Header.Get("key"); {
	case in.Header.Flag("unchanged"):
		err = checkUnchanged(in, base.Root(), "count", base.Len())
	case in.Header.Flag("delta"):
		next, err = c.delta(in, base)
	case c.Schema.Columns == nil:
		return c.plain(in, decode)
	case keyed || in.Header.Value("pack_root") != "":
		// No hash is defined for a nested value, so a table that has one is outside the protocol.
		next, verified, err = c.full(in)
		if err != nil && err.Code == fault.UnsupportedValue {
			return c.plain(in, decode)
		}
	default:
		return c.plain(in, decode)
	}
	if err != nil {
		return explain(in, err)
	}
	if err := c.decode(next, decode); err != nil {
		return err
	}
	if !verified {
		next = nil
	}
	return advance(&c.held, in, base, next)
}

func (c *SetConsumer) delta(in *source.Text, base *Set) (*Set, *fault.Error) {
	d, err := ParseSetDelta(in, c.Config)
	if err != nil {
		return nil, err
	}
	return base.Apply(d)
}

func (c *SetConsumer) full(in *source.Text) (_ *Set, verified bool, _ *fault.Error) {
	if in.Header.Value("pack_root") == "" || in.Header.Value("key") != c.Schema.KeyName() {
		return nil, false, in.Locate(fault.New(fault.WrongPayload, "the header of a keyed set needs pack_root, and key=%s for this consumer", c.Schema.KeyName()), 0)
	}
	s, err := parseSet(in, c.Config)
	if err != nil {
		return nil, false, err
	}
	verified, err = verify(in, s.root)
	return s, verified, err
}

// plain takes a payload from outside the protocol, such as that of a table with duplicate keys.
func (c *SetConsumer) plain(in *source.Text, decode func(*reader.Reader)) *fault.Error {
	if err := checkEnd(in); err != nil {
		return err
	}
	err := codec.DecodeText(in, c.Config, func(r *reader.Reader) {
		// A payload that is truncated after its header is valid, and would pass for an empty set.
		v := reader.Peek(r)
		if c.Schema.Columns != nil && v.Kind == parser.Object && !slices.Contains(reader.Parser(r).NameLists[v.N], c.Schema.Name) {
			reader.Take(r)
			reader.Fail(r, fault.New(fault.WrongPayload, "the payload does not hold the consumer's table"))
			return
		}
		decode(r)
	})
	if err == nil {
		c.held.Store(nil)
	}
	return err
}

// decode reads s through a payload of its own, so the value shares nothing with what c holds.
func (c *SetConsumer) decode(s *Set, decode func(*reader.Reader)) *fault.Error {
	data := s.appendTable([]byte(header.GenericLine), c.Schema.Name, -1)
	return fault.Detach(c.decodeOwn(data, decode), "reading the keyed set")
}

// own returns the settings for a payload that c writes for itself. The limits on input have been
// applied to the reply that the caller gave.
func (c *SetConsumer) own() *config.Config {
	inner := *c.Config
	inner.MaxInput, inner.MaxLine, inner.Repairs, inner.Steps = inner.MaxOutput, inner.MaxOutput, nil, config.Steps{}
	inner.OwnText = true
	inner.Layout = plan.Dense // which carries every number as it is spelled
	return &inner
}

func (c *SetConsumer) decodeOwn(data []byte, decode func(*reader.Reader)) *fault.Error {
	inner := c.own()
	if len(data) > inner.MaxOutput {
		return inner.OutputError()
	}
	var in source.Text
	if err := in.Open(data, inner); err != nil {
		return err
	}
	return codec.DecodeText(&in, inner, decode)
}
