package wire

import (
	"encoding"
	"encoding/json"
	"iter"
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Each Decode function takes the next value of the Reader, and passes over an absent one. They
// are generic so that generated code never has to name a type, which it may not be able to.

type integer = reader.AnyInteger

// DecodeString decodes a string.
func DecodeString[T ~string](r *Reader, p *T) {
	reader.String(r, memory.As[string](memory.AddressOf(p)))
}

// DecodeBool decodes a boolean.
func DecodeBool[T ~bool](r *Reader, p *T) { reader.Bool(r, memory.As[bool](memory.AddressOf(p))) }

// DecodeInt decodes an integer, and refuses one that does not fit.
func DecodeInt[T integer](r *Reader, p *T) { reader.Integer(r, p) }

// DecodeFloat decodes a number.
func DecodeFloat[T ~float32 | ~float64](r *Reader, p *T) { reader.Float(r, p) }

// DecodeNumber decodes a json.Number.
func DecodeNumber[T ~string](r *Reader, p *T) {
	reader.Number(r, memory.As[string](memory.AddressOf(p)))
}

// DecodeTime decodes a string in RFC 3339 form.
func DecodeTime(r *Reader, p *time.Time) { reader.Time(r, p) }

// DecodeBytes decodes a string in base64, or an array of bytes.
func DecodeBytes[S ~[]E, E ~uint8](r *Reader, p *S) {
	reader.Bytes(r, memory.As[[]byte](memory.AddressOf(p)))
}

// DecodePointer reports whether there is a value to decode into **p, which it allocates if need
// be. It takes only null, which makes *p nil, or an absent member.
func DecodePointer[P ~*T, T any](r *Reader, p *P) bool { return reader.Pointer(r, p) }

// DecodeStringPointer is [DecodePointer] and then [DecodeString].
func DecodeStringPointer[P ~*T, T ~string](r *Reader, p *P) {
	reader.StringPointer(r, memory.As[*string](memory.AddressOf(p)))
}

// Allocate makes *p point to a zero value if it is nil. It takes no value.
func Allocate[P ~*T, T any](p *P) {
	if *p == nil {
		*p = new(T)
	}
}

// DecodeSlice gives *p a zero element for each one of an array. If it reports true, the caller
// decodes them and calls End.
func DecodeSlice[S ~[]E, E any](r *Reader, p *S) bool { return reader.Slice(r, p) }

// DecodeArray is DecodeSlice for all of a Go array. Elements that the payload lacks become zero.
func DecodeArray[E any](r *Reader, a []E) bool {
	n, ok := reader.FixedElements(r, reflect.TypeFor[E](), len(a))
	if ok {
		clear(a[n:])
	}
	return ok
}

// DecodeMap yields a zero value for each member of an object, and stores it in *p once the
// caller has decoded it.
func DecodeMap[M ~map[K]V, K comparable, V any](r *Reader, p *M) iter.Seq[*V] {
	return func(yield func(*V) bool) { govalue.DecodeMap(r, p, yield) }
}

// DecodeJSON gives u the value as JSON.
func DecodeJSON(r *Reader, u json.Unmarshaler) { govalue.DecodeJSON(r, u) }

// DecodeEmbeddedTime is [DecodeJSON] for a struct whose UnmarshalJSON is that of t, which it embeds.
func DecodeEmbeddedTime(r *Reader, u json.Unmarshaler, t *time.Time) {
	govalue.DecodeEmbeddedTime(r, u, t)
}

// DecodeText gives u the value, which must be a string.
func DecodeText(r *Reader, u encoding.TextUnmarshaler) { govalue.DecodeText(r, u) }

// DecodeQuoted decodes a boolean, number or string under the "string" tag option.
func DecodeQuoted[T any](r *Reader, p *T) {
	govalue.DecodeQuoted(r, reflect.ValueOf(memory.As[govalue.Quoted[T]](memory.AddressOf(p))))
}

// DecodeAny decodes into what p points to, whose type is not known until run time.
func DecodeAny(r *Reader, p any) { govalue.Decode(r, p) }

// Requirement is a member that a payload must have. Its fields are:
//
//	Member    the number of the member in its Shape
//	Nullable  whether null will do
//	From, To  the members behind the same embedded pointer, if any; it is required only beside one of them
type Requirement = fields.Requirement

// DecodeRequired is the method Object of [Reader] for a shape with required members.
func DecodeRequired(r *Reader, s *Shape) bool { return reader.RequiredObject(r, s) }
