//go:build goexperiment.jsonv2

package lawtest

import (
	"errors"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/custom"
)

// MarshalJSONTo hides the digits.
func (*Pin) MarshalJSONTo(enc *custom.Encoder) error { return enc.WriteValue([]byte(`"***"`)) }

// UnmarshalJSONFrom keeps what it was given.
func (p *Pin) UnmarshalJSONFrom(dec *custom.Decoder) error {
	value, err := dec.ReadValue()
	p.Digits = string(value)
	return err
}

// MarshalJSONTo declines if it is told to, and if the dialect allows that.
func (s Shy) MarshalJSONTo(enc *custom.Encoder) error {
	if s.Declines && tag.Built == tag.V2 {
		return errors.ErrUnsupported
	}
	return enc.WriteValue([]byte("true"))
}

// UnmarshalJSONFrom declines an object.
func (s *Shy) UnmarshalJSONFrom(dec *custom.Decoder) error {
	if dec.PeekKind() == '{' {
		return errors.ErrUnsupported
	}
	s.Declines = false
	return dec.SkipValue()
}

// MarshalJSONTo names itself.
func (Twin) MarshalJSONTo(enc *custom.Encoder) error {
	return enc.WriteValue([]byte(`"MarshalJSONTo"`))
}

// UnmarshalJSONFrom names itself.
func (t *Twin) UnmarshalJSONFrom(dec *custom.Decoder) error {
	t.Seen = "UnmarshalJSONFrom"
	return dec.SkipValue()
}
