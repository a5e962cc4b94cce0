//go:build goexperiment.jsonv2

package lawtest

import (
	"errors"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/marshaler"
)

// MarshalJSONTo hides the digits.
func (*Pin) MarshalJSONTo(enc *marshaler.Encoder) error { return enc.WriteValue([]byte(`"***"`)) }

// UnmarshalJSONFrom keeps what it was given.
func (p *Pin) UnmarshalJSONFrom(dec *marshaler.Decoder) error {
	value, err := dec.ReadValue()
	p.Digits = string(value)
	return err
}

// MarshalJSONTo declines if it is told to, and if the dialect allows that.
func (s Shy) MarshalJSONTo(enc *marshaler.Encoder) error {
	if s.Declines && tag.Built == tag.V2 {
		return errors.ErrUnsupported
	}
	return enc.WriteValue([]byte("true"))
}

// UnmarshalJSONFrom declines an object.
func (s *Shy) UnmarshalJSONFrom(dec *marshaler.Decoder) error {
	if dec.PeekKind() == '{' {
		return errors.ErrUnsupported
	}
	s.Declines = false
	return dec.SkipValue()
}

// MarshalJSONTo names itself.
func (Twin) MarshalJSONTo(enc *marshaler.Encoder) error {
	return enc.WriteValue([]byte(`"MarshalJSONTo"`))
}

// UnmarshalJSONFrom names itself.
func (t *Twin) UnmarshalJSONFrom(dec *marshaler.Decoder) error {
	t.Seen = "UnmarshalJSONFrom"
	return dec.SkipValue()
}
