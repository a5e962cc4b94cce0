// Package gcf encodes and decodes GCF, a text format that is meant to cost language models fewer
// tokens than JSON. Tables do as they are; nested values need [Dense] or [References].
//
// A value is written as encoding/json would send it: for a type without gcf tags, Marshal(&v)
// carries the value of json.Marshal(&v), and Unmarshal fills v as json.Unmarshal would. Code that
// gcfgen has generated makes both faster, and changes no value. Output is GCF 3.6 in the layout
// [Compact], and decoding is strict.
//
// Every function is safe for concurrent use, and every error is an [*Error].
package gcf

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// MediaType is the Content-Type of a payload (spec section 18).
const MediaType = "application/vnd.gcf+text"

// Marshal returns the GCF encoding of v: in the graph profile if v is a struct with a field
// tagged gcf:",symbols", and otherwise in the generic one.
//
// If v is of a type that gcfgen has selected, or points to one, and there is no option but [Compact],
// [Dense], [Spec35] or a limit, Marshal uses the generated encoder. That keeps columns in the order of
// the fields, and may lay a value out slightly differently from reflection, which serves all other
// calls. The layout that a directive names holds only for the methods.
//
// v must not change during the call. Where a change is noticed, it is an error.
func Marshal(v any, opts ...Option) ([]byte, error) {
	c := config.New(opts)
	if c.GroupBy != "" {
		return marshalGrouped(v, c)
	}
	return govalue.Append(nil, v, c)
}

// Unmarshal decodes a payload of either profile into the value that v points to.
//
// A payload that is not valid GCF leaves v untouched. One that does not fit the type of v may
// leave it partly filled. One that a [Budget] has cut fills it, and is [ErrTruncated] without [AllowCut].
//
// Decoded strings share one private copy of data, which stays in memory
// for as long as any of them does; use strings.Clone on one that outlives the rest.
// Other small values share allocations too, though each is the caller's own to change or append to:
//
//   - A string that had escapes, and the bytes that an unmarshaler was given, hold up to 16 KiB of other text.
//   - A pointer to a number, boolean, string or time, or to a struct of one time, holds up to 126 other
//     such values: 3 KiB at most, and the text of the strings.
//   - A slice holds up to 32 KiB of the elements of other slices of its type, and what they refer to.
func Unmarshal(data []byte, v any, opts ...Option) error {
	return govalue.Unmarshal(data, v, config.New(opts), nil)
}

// FromJSON converts one JSON value to GCF.
//
// Integers are kept exactly, and one outside int64 is an error. Other numbers keep every digit that
// counts. Under [Dense], any number is kept as it is spelled.
// Keys keep their order, except that the rows of a table share one order of columns. A repeated key,
// invalid UTF-8 and half a surrogate pair are errors, since GCF could not give them back.
func FromJSON(data []byte, opts ...Option) ([]byte, error) {
	c := config.New(opts)
	if len(data) > c.MaxInput {
		return nil, fault.AsError(c.InputError())
	}
	w := record.New(c)
	offset := record.WriteJSON(w, data)
	if err := record.Err(w); err != nil && err.Line == 0 {
		fault.At(err, memory.String(data), offset)
	}
	return w.Finish(nil)
}

// ToJSON converts a payload to compact JSON, with members in the payload's order. A graph becomes
// the JSON form of graph.Payload. The JSON of a cut payload comes with [ErrTruncated], as for [Unmarshal].
// ToJSON leaves nothing out, so an option that would is an error.
func ToJSON(data []byte, opts ...Option) ([]byte, error) {
	c := config.New(opts)
	if c.Narrow != nil || c.Fit != nil {
		return nil, fault.AsError(fault.New(fault.UnsupportedValue, "ToJSON cannot select members or cut a value; give those options to the call that writes the payload"))
	}
	var out []byte
	err := govalue.DecodePayload(data, c, govalue.Target{Value: func(r *reader.Reader) { out = reader.ToJSON(r) }})
	return out, err
}
