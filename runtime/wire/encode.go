package wire

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Encoder prints the values of one object or list. Like the functions that take one, each of these
// methods is given a value's position, which is its member's number in the [Shape] or its index:
//
//	Null, Bool, Int, Uint, Float32, Float64, String, Number, Time, Bytes
//
// Positions rise, and an omitted member has no call. The other methods are:
//
//	End()                      close an object
//	Survey() bool              move the field Index to the next row that its field Columns wants to see
//	Next() bool                move Index to the next element to write, or else close the list or map
//	Finish() ([]byte, error)   return the payload and release the Encoder
//
// A function that opens a container returns its Encoder, or nil if nothing more is to be written.
type Encoder = direct.Encoder

// Layout is what a generated method writes.
type Layout uint8

// The layouts, as the options of these names in package gcf.
const (
	Compact Layout = iota
	Dense
	Spec35
)

var layouts = func() (all [Spec35 + 1]config.Config) {
	for i := range all {
		all[i] = *config.Default
		all[i].Layout = config.Compact
	}
	all[Dense].Layout, all[Spec35].Spec35 = config.Dense, true
	return all
}()

// NewEncoder starts a payload that will be appended to dst. It takes one value, at position 0.
func NewEncoder(dst []byte, l Layout) *Encoder { return direct.New(dst, &layouts[l]) }

// Object opens the struct at v, or writes null for a nil pointer.
func Object[T any](e *Encoder, i int, s *Shape, v *T) *Encoder {
	return direct.Object(e, i, s, v == nil)
}

// EncodeBytes writes a slice of a named byte type in base64.
func EncodeBytes[S ~[]E, E ~uint8](e *Encoder, i int, s S) {
	e.Bytes(i, *memory.As[[]byte](memory.AddressOf(&s)))
}

// EncodeJSON writes the value that m marshals itself to.
func EncodeJSON(e *Encoder, i int, m json.Marshaler) { govalue.PrintJSON(e, i, m) }

// EncodeEmbeddedTime is [EncodeJSON] for a struct whose MarshalJSON is that of t, which it embeds.
func EncodeEmbeddedTime(e *Encoder, i int, t time.Time) { govalue.PrintEmbeddedTime(e, i, t) }

// EncodeText writes the string that m marshals itself to.
func EncodeText(e *Encoder, i int, m encoding.TextMarshaler) { govalue.PrintText(e, i, m) }

// EncodeQuoted writes a boolean, number or string under the "string" tag option.
func EncodeQuoted[T any](e *Encoder, i int, v T) {
	govalue.PrintQuoted(e, i, reflect.ValueOf(&v).Elem())
}

// EncodeAny writes a value whose type is not known until run time.
func EncodeAny(e *Encoder, i int, v any) { govalue.Print(e, i, v) }
