package govalue

import (
	"cmp"
	"fmt"
	"io"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Target is where a decoded payload goes.
type Target struct {
	// Value takes the value of a generic payload, and that of a graph if Graph is nil.
	Value func(*reader.Reader)
	Graph func(*graphwire.Graph)
	// Receiver resolves the bare references of a session. It may be nil.
	Receiver *graphwire.Receiver
}

// Unmarshal decodes a payload of either profile into what v points to. receiver may be nil.
func Unmarshal(data []byte, v any, c *config.Config, receiver *graphwire.Receiver) error {
	p := reflect.ValueOf(v)
	if p.Kind() != reflect.Pointer || p.IsNil() {
		return NilTarget(fmt.Sprintf("this %T", v))
	}
	t, _ := reader.Pointee(p.Type())
	root, err := Root(t)
	if err != nil {
		return err
	}
	to := Target{Value: func(r *reader.Reader) { Decode(r, v) }, Receiver: receiver}
	if root.FromGraph != nil {
		to.Graph = func(g *graphwire.Graph) { root.FromGraph(g, allocateAll(p.Type().Elem(), p.UnsafePointer())) }
	}
	return DecodePayload(data, c, to)
}

// DecodePayload parses a payload of either profile and gives it to a target. If the payload is not
// valid, the target is not called, so the caller's value stays as it was. Under Salvage it is
// given what is complete of a truncated payload. It is given a cut one too, beside the error.
func DecodePayload(data []byte, c *config.Config, to Target) error {
	var in textio.Text
	err := decodeInput(&in, data, c, to)
	if err != nil && c.Salvage && err.Is(fault.ErrTruncated) && err.Code != fault.Marshaler {
		in = textio.Text{Truncated: true}
		// Without a whole header there is nothing to add to the first error.
		if counted := decodeInput(&in, data, c, to); counted != nil && in.Header.Profile != "" {
			err = counted
		}
	}
	if c.Repairs != nil {
		textio.SortRepairs(*c.Repairs)
	}
	return fault.AsError(err)
}

func decodeInput(in *textio.Text, data []byte, c *config.Config, to Target) *fault.Error {
	if err := cmp.Or(in.Open(data, c), checkWhole(in)); err != nil {
		return err
	}
	if in.Header.Profile == header.Graph {
		// The graph parser makes its text escape, which would cost every payload an allocation.
		return decodeGraph(new(*in), c, to)
	}
	return cmp.Or(DecodeGeneric(in, c, to.Value), in.CutError(c))
}

// usable reports whether what was parsed of in before err, which may be nil, is to be decoded.
func usable(in *textio.Text, err *fault.Error) bool {
	return err == nil || in.Truncated && err.Is(fault.ErrTruncated)
}

// DecodeGeneric parses the body of a generic payload, whatever its header says, and has decode take
// its value.
func DecodeGeneric(in *textio.Text, c *config.Config, decode func(*reader.Reader)) *fault.Error {
	r := reader.New(c)
	doc := reader.Parser(r)
	err := doc.Parse(in, c)
	if usable(in, err) {
		reader.Seek(r, doc.Root)
		decode(r)
		err = cmp.Or(reader.Result(r), err)
	}
	reader.Release(r)
	return err
}

// checkWhole refuses a payload that only makes sense beside an earlier one. Read as a value, it
// would pass for an empty or a partial result.
func checkWhole(in *textio.Text) *fault.Error {
	code := fault.WrongPayload
	if in.Header.Flag("delta") {
		code = fault.MalformedDelta
	} else if !in.Header.Flag("unchanged") {
		return nil
	}
	return in.Locate(fault.New(code, "the payload is not a whole value but refers to an earlier one; apply it with a %s", fault.Option("delta.Consumer")), 0)
}

// NilTarget is the error for decoding into something that cannot be filled.
func NilTarget(goType string) error {
	return fault.AsError(fault.New(fault.UnsupportedType, "cannot decode into %s; pass a pointer that is not nil", goType))
}

// DecodeRows reads the root array of a stream, or the member of its root with the given name. It yields
// each element until yield reports false, after which there is no error.
func DecodeRows[T any](input io.Reader, name string, c *config.Config, yield func(T, error) bool) *fault.Error {
	var feed textio.Feed
	root, err := Root(reflect.TypeFor[T]())
	if err := cmp.Or(err, feed.Open(input, c), checkWhole(&feed.Text)); err != nil {
		return err
	}
	if feed.Header.Profile == header.Graph {
		return feed.Locate(fault.New(fault.WrongPayload, "a graph has no table to read rows from; use gcf.Unmarshal"), 0)
	}
	var row T
	r, n := reader.New(c), -1
	outcome := feed.CutError(c) // taken while the header is still in the window
	err = reader.Parser(r).Stream(&feed, c, name, func(index uint32) bool {
		row, n = *new(T), n+1
		reader.Seek(r, index)
		root.Decode(r, memory.AddressOf(&row))
		switch failed := reader.Result(r); {
		case failed != nil && name != "":
			outcome = fault.InField(fault.InElement(failed, n), name)
		case failed != nil:
			outcome = fault.InElement(failed, n)
		case yield(row, nil):
			return true
		default:
			outcome = nil
		}
		return false
	})
	reader.Release(r)
	if c.Repairs != nil {
		textio.SortRepairs(*c.Repairs)
	}
	return cmp.Or(err, outcome)
}
