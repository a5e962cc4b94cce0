//go:build goexperiment.jsonv2 && go1.27

package govalue

import (
	"encoding/json"
	"encoding/json/jsontext"
	"errors"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
)

// The methods of encoding/json/v2 are called through encoding/json, so that they see its options.
type (
	// marshalerTo is MarshalerTo of encoding/json/v2.
	marshalerTo interface{ MarshalJSONTo(*jsontext.Encoder) error }
	// unmarshalerFrom is UnmarshalerFrom of encoding/json/v2.
	unmarshalerFrom interface{ UnmarshalJSONFrom(*jsontext.Decoder) error }
)

// encodeTo writes the value that m marshals itself to, under the "string" option if quoted. It
// reports false if m declines, which leaves the value to its other methods or to its fields.
func encodeTo(w *record.Writer, m marshalerTo, quoted bool) bool {
	call := quotedRelay{relay{to: m}}
	data, err := json.Marshal(call.target(quoted))
	if call.V.declined {
		return false
	}
	if wrapped, ok := errors.AsType[*json.MarshalerError](err); ok {
		err = wrapped.Err // without the name of the relay
	}
	if err == nil && quoted {
		data = data[len(quotedPrefix) : len(data)-1]
	}
	writeJSON(w, "MarshalJSONTo", data, err)
	return true
}

// decodeFrom gives u the next value. If u declines, it reports false and leaves the value there.
func decodeFrom(r *reader.Reader, u unmarshalerFrom, quoted bool) bool {
	if !r.Present() {
		return true
	}
	data := reader.MarshalerJSON(r)
	if reader.Err(r) != nil {
		return true
	}
	if quoted {
		data = asMember(data)
	}
	call := quotedRelay{relay{from: u}}
	err := json.Unmarshal(data, call.target(quoted))
	if call.V.declined {
		reader.Untake(r)
	} else if err != nil {
		reader.Fail(r, methodError("UnmarshalJSONFrom", err))
	}
	return !call.V.declined
}

// relay stands in for a value, so that encoding/json cannot go on to its fields, whose gcf tags
// it does not know.
type relay struct {
	to       marshalerTo
	from     unmarshalerFrom
	declined bool
}

type quotedRelay struct {
	V relay `json:",string"` //nolint:staticcheck // The methods of a type can ask for the option.
}

func (q *quotedRelay) target(quoted bool) any {
	if quoted {
		return q
	}
	return &q.V
}

func (c *relay) MarshalJSONTo(enc *jsontext.Encoder) error {
	before := enc.OutputOffset()
	err := c.to.MarshalJSONTo(enc)
	c.declined = errors.Is(err, errors.ErrUnsupported) && enc.OutputOffset() == before
	return err
}

func (c *relay) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	before := dec.InputOffset()
	err := c.from.UnmarshalJSONFrom(dec)
	c.declined = errors.Is(err, errors.ErrUnsupported) && dec.InputOffset() == before
	return err
}
