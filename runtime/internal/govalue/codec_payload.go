package govalue

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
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
	if err := in.Open(data, c); err != nil {
		return err
	}
	err := CheckWhole(in)
	switch {
	case err != nil:
	case in.Header.Profile == header.Graph:
		// The graph parser makes its text escape, which would cost every payload an allocation.
		err = decodeGraph(new(*in), c, to)
	default:
		err = cmp.Or(DecodeGeneric(in, c, to.Value), in.CutError(c))
	}
	return err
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

// CheckWhole refuses a payload that only makes sense beside an earlier one. Read as a value, it
// would pass for an empty or a partial result.
func CheckWhole(in *textio.Text) *fault.Error {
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
