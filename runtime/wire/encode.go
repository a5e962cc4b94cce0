package wire

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/govalue/gomap"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/marshaler"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// EncodeMap starts an object with the sorted keys of m, and returns copies of its values in that
// order. If it reports true, the caller writes them and calls End. A nil map is written as null.
func EncodeMap[M ~map[K]V, K comparable, V any](w *Writer, m M) ([]V, bool) {
	return gomap.Encode(w, m)
}

// EncodeBytes writes a slice of a named byte type in base64.
func EncodeBytes[S ~[]E, E ~uint8](w *Writer, s S) { w.Bytes(*rawmem.As[[]byte](rawmem.AddressOf(&s))) }

// EncodeJSON writes the value that m marshals itself to.
func EncodeJSON(w *Writer, m json.Marshaler) { marshaler.EncodeJSON(w, m) }

// EncodeText writes the string that m marshals itself to.
func EncodeText(w *Writer, m encoding.TextMarshaler) { marshaler.EncodeText(w, m) }

// EncodeQuoted writes a boolean, number or string under the "string" tag option.
func EncodeQuoted[T any](w *Writer, v T) { marshaler.EncodeQuoted(w, reflect.ValueOf(&v).Elem()) }

// EncodeAny writes a value whose type is not known until run time.
func EncodeAny(w *Writer, v any) { walker.Encode(w, v) }
