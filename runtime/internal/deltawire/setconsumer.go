package deltawire

import (
	"slices"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// SetConsumer follows one keyed set. It holds the producer's columns, which may be more or fewer
// than those of its Schema. It is safe for concurrent use.
type SetConsumer struct {
	Config *config.Config
	Schema Schema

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
	base := c.held.Load()
	next, verified := base, true
	switch _, keyed := in.Header.Get("key"); {
	case in.Header.Flag("unchanged"):
		err = checkUnchanged(in, base.Root(), "count", base.Len())
	case in.Header.Flag("delta"):
		next, err = c.delta(in, base)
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
		if v := reader.Peek(r); v.Kind == parser.Object && !slices.Contains(reader.Parser(r).NameLists[v.N], c.Schema.Name) {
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
	// The limits on input have been applied to the reply that the caller gave.
	inner, data := *c.Config, s.appendTable([]byte(header.GenericLine), c.Schema.Name, -1)
	inner.MaxInput, inner.MaxLine, inner.Repairs = len(data), len(data), nil
	if len(data) > inner.MaxOutput {
		return inner.OutputError()
	}
	var in source.Text
	err := in.Open(data, &inner)
	if err == nil {
		err = codec.DecodeText(&in, &inner, decode)
	}
	return fault.Detach(err, "reading the keyed set")
}
