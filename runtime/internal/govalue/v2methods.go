//go:build goexperiment.jsonv2 && go1.27

package govalue

import (
	"cmp"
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

// These stand in for a value, so that encoding/json cannot go on to its fields, whose gcf tags it does not know.
type (
	writing func(*jsontext.Encoder) error
	reading func(*jsontext.Decoder) error
)

func (f writing) MarshalJSONTo(enc *jsontext.Encoder) error     { return f(enc) }
func (f reading) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return f(dec) }

// encodeTo writes the value that m marshals itself to, under the "string" option if quoted. It
// reports false if m declines, which leaves the value to its other methods or to its fields.
func encodeTo(w *record.Writer, m marshalerTo, quoted bool) (done bool) {
	var failure error // without the name of the stand-in
	var v any = writing(func(enc *jsontext.Encoder) error {
		before := enc.OutputOffset()
		failure = m.MarshalJSONTo(enc)
		done = !errors.Is(failure, errors.ErrUnsupported) || enc.OutputOffset() != before
		return failure
	})
	if quoted {
		v = Quoted[writing]{v.(writing)}
	}
	data, err := json.Marshal(v)
	if err == nil && quoted {
		data = data[len(`{"V":`) : len(data)-len("}")]
	}
	if done {
		writeJSON(w, "MarshalJSONTo", data, cmp.Or(failure, err))
	}
	return done
}

// decodeFrom gives u the next value. If u declines, it reports false and leaves the value there.
func decodeFrom(r *reader.Reader, u unmarshalerFrom, quoted bool) bool {
	if !r.Present() {
		return true
	}
	data, declined := reader.MarshalerJSON(r), false
	var v any = new(reading(func(dec *jsontext.Decoder) error {
		before := dec.InputOffset()
		err := u.UnmarshalJSONFrom(dec)
		declined = errors.Is(err, errors.ErrUnsupported) && dec.InputOffset() == before
		return err
	}))
	if quoted {
		data, v = objectOf("V", data), &Quoted[reading]{*v.(*reading)}
	}
	// If r has failed, data is no JSON, so u is not called and the first error stays.
	if err := json.Unmarshal(data, v); declined {
		reader.Untake(r)
	} else {
		check(r, "UnmarshalJSONFrom", err)
	}
	return !declined
}
