package codec

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/source"
)

// Decode parses a payload and has decode take its value. If the payload is not valid, decode
// is not called, so the caller's value stays as it was.
func Decode(data []byte, c *config.Config, decode func(*reader.Reader)) error {
	var in source.Text
	err := in.Open(data, c)
	if err == nil {
		err = checkWhole(&in)
	}
	if err != nil {
		return err
	}
	r := reader.New(c)
	doc := reader.Parser(r)
	if err = doc.Parse(&in, c); err == nil {
		reader.Seek(r, doc.Root)
		decode(r)
		err = reader.Err(r)
	}
	reader.Release(r)
	if err != nil {
		return err
	}
	return nil
}

// checkWhole refuses a payload that only makes sense beside an earlier one. Read as a value, it
// would pass for an empty or a partial result.
func checkWhole(in *source.Text) *fault.Error {
	var err *fault.Error
	switch {
	case in.Header.Profile != header.Generic:
		err = fault.New(fault.WrongPayload, "the payload is a graph")
	case in.Header.Flag("delta") || in.Header.Flag("unchanged"):
		err = fault.New(fault.WrongPayload, "the payload is a delta against an earlier one, not a whole value")
	default:
		return nil
	}
	err.Line, err.Column = in.LinesBefore+1, 1
	return err
}

// NilTarget is the error for decoding into something that cannot be filled.
func NilTarget(goType string) error {
	return fault.New(fault.UnsupportedType, "cannot decode into %s; pass a pointer that is not nil", goType)
}
