//go:build goexperiment.jsonv2 && go1.27

package lawtest

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
)

// MarshalJSONTo hides the digits.
func (*Pin) MarshalJSONTo(enc *jsontext.Encoder) error { return enc.WriteValue([]byte(`"***"`)) }

// UnmarshalJSONFrom keeps what it was given.
func (p *Pin) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	p.Digits = string(value)
	return err
}

// MarshalJSONTo declines if it is told to.
func (s Shy) MarshalJSONTo(enc *jsontext.Encoder) error {
	if s.Declines {
		return errors.ErrUnsupported
	}
	return enc.WriteValue([]byte("true"))
}

// UnmarshalJSONFrom declines an object.
func (s *Shy) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '{' {
		return errors.ErrUnsupported
	}
	s.Declines = false
	return dec.SkipValue()
}

// MarshalJSONTo names itself.
func (Twin) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteValue([]byte(`"MarshalJSONTo"`))
}

// UnmarshalJSONFrom names itself.
func (t *Twin) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	t.Seen = "UnmarshalJSONFrom"
	return dec.SkipValue()
}

// MarshalJSONTo writes the complement, under the options of the call.
func (c Count) MarshalJSONTo(enc *jsontext.Encoder) error { return json.MarshalEncode(enc, ^int8(c)) }

// UnmarshalJSONFrom does not reverse it, to show that it ran.
func (c *Count) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return json.UnmarshalDecode(dec, (*int8)(c))
}
