package roles

import "github.com/gcfgen/gcfgen/internal/fields"

// Source describes Go types, from go/types or from reflect.
type Source[T any] interface {
	Describe(t T) Type[T]
	// Members returns the members of a struct type.
	Members(t T) []fields.Field
	// FieldType returns the type of the member of t with that index.
	FieldType(t T, index []int) T
}

// Type is what the checks need to know of a Go type.
type Type[T any] struct {
	Name   string // for messages
	Class  Class
	Elem   T      // of a Pointer or a Slice
	Method string // a method by which the type encodes or decodes itself, if it has one
}

// Class is a group of Go types that a role treats alike.
type Class int

// The classes.
const (
	Other Class = iota
	String
	Integer
	Float
	Struct
	Pointer
	Slice
	Unknown // not settled until run time, so it passes every check until then
)
