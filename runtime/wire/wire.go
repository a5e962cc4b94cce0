// Package wire is all that generated code calls. It is not meant for hand-written code, which
// uses the generated methods and package gcf.
//
// A generated file compiles only with the version of this package that it was written for: see
// [RegenerateWithGoGenerate].
//
// Both directions are positional: one call for each member of a [Shape], in order. Errors stick,
// and after one no container opens, which is what ends the walk of a cyclic value.
package wire

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Shape lists the member names of a struct, in its field Names. Its field Key names the member that
// is tagged as the key, if one is, and its field Required has a [Requirement] for each required member.
type Shape = names.Struct

// Reader walks a payload that has already been checked. Its methods are:
//
//	Object(*Shape) bool     open an object, with its members in the order of the shape
//	Fields(*Shape) []int32  the same with only the members whose numbers it returns; End always follows
//	End()                   close an object or an array
//	Present() bool          report whether the next member is there, and pass over it if not
type Reader = reader.Reader

// Codec holds the generated functions of a type, in its fields Encode and Decode, and for a
// graph ToGraph and FromGraph. One without any leaves its type to reflection.
type Codec[T any] = govalue.Codec[T]

// Hook is a [Codec] of any type. The generated GCFCodec method returns it.
type Hook = govalue.Hook

// Unmarshal decodes a payload of either profile into v, with the default options. For a type
// without graph roles, fromGraph is nil.
func Unmarshal[T any](data []byte, v *T, decode func(*Reader, *T), fromGraph func(*Graph, *T)) error {
	if v == nil {
		return govalue.NilTarget("a nil receiver")
	}
	if NeedsReflection(v) {
		return UnmarshalAny(data, v)
	}
	to := govalue.Target{Value: func(r *Reader) { decode(r, v) }}
	if fromGraph != nil {
		to.Graph = func(g *Graph) { fromGraph(g, v) }
	}
	return govalue.DecodePayload(data, config.Default, to)
}
