package gcf

import (
	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/jsonbridge"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// FromJSON converts one JSON value to GCF.
//
// Integers are kept exactly, and one outside int64 is an error. Other numbers keep every digit that
// counts. Keys keep their order, except that the rows of a table share one order of columns. A repeated key,
// invalid UTF-8 and half a surrogate pair are errors, since GCF could not give them back.
func FromJSON(data []byte, opts ...Option) ([]byte, error) {
	c := config.New(opts)
	if len(data) > c.MaxInput {
		return nil, fault.AsError(c.InputError())
	}
	w := writer.New(c)
	offset := jsonbridge.Write(w, data)
	if err := writer.Err(w); err != nil && err.Line == 0 {
		fault.At(err, rawmem.String(data), offset)
	}
	return w.Finish(nil)
}

// ToJSON converts a payload to compact JSON, with members in the payload's order. A graph becomes
// the JSON form of graph.Payload.
func ToJSON(data []byte, opts ...Option) ([]byte, error) {
	var out []byte
	err := codec.Decode(data, config.New(opts), codec.Target{Value: func(r *reader.Reader) { out = jsonbridge.ToJSON(r) }})
	return out, err
}
