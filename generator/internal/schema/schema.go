// Package schema turns the selected Go types into a checked plan for encoding
// and decoding them. Every decision about a type is made here, and every fault
// found here, so that package emit has only to spell the plan out.
package schema

import (
	"go/types"

	"github.com/gcfgen/gcfgen/generator/internal/load"
	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// Direction is encoding or decoding. They are planned apart, since a type may
// have a custom method for only one of them.
type Direction int

// The directions, which index Def.Body.
const (
	Encode Direction = iota
	Decode
)

// Def is a type with functions of its own: a selected type, or a composite type
// that the package can name. All other types are handled where they occur.
type Def struct {
	Type  types.Type // a *types.Named or *types.Alias that the package can spell
	Name  string     // a stem for identifiers; not unique
	Root  bool       // selected, so it gets methods
	Body  [2]*Value  // nil for a direction that never reaches the type
	Graph *Graph     // nil unless the type is selected and has the role symbols
	// Described says that the type is selected with -describe.
	Described bool
	// Declarations are those of the package that the plan rests on, and that no earlier Def has.
	Declarations []Declaration
}

// Kind is a way to encode or decode a value.
type Kind int

// The kinds of Value.
const (
	String Kind = iota
	Bool
	Int
	Uint
	Float32
	Float64
	Number  // json.Number
	Time    // time.Time
	Bytes   // base64
	Quoted  // a scalar with the string option
	JSON    // by MarshalJSON or UnmarshalJSON
	Text    // by MarshalText or UnmarshalText
	Dynamic // by the reflection walker
	Call    // by the functions of Def
	Pointer
	Slice
	Array
	Map
	Struct
)

// Value is the plan for one occurrence of a type.
type Value struct {
	Kind     Kind
	Type     types.Type           // never an alias
	Def      *Def                 // for Call
	Elem     *Value               // for Pointer, Slice, Array and Map
	Fields   []Field              // for Struct
	Required []fields.Requirement // for Struct
	// Time selects, for JSON, the embedded time.Time whose method it is: "Time". It is empty for any other method.
	Time string
}

// Field is a member of a struct's object.
type Field struct {
	Name     string   // in GCF
	Selector string   // in Go, from the struct: "ID" or "Base.ID"
	Through  []string // the selectors of the embedded pointers on the way, outermost first
	Tag      tag.Tag  // with the field's key and graph roles
	Value    *Value
	// Keep is when the field is written: each Condition must hold. Encoding only.
	Keep []Condition
}

// Condition holds if any of its tests does, so an empty one never holds.
type Condition []Test

// Test is a check that a field, or a part of it, is not empty or not zero.
type Test struct {
	Op   Op
	Part string // "" for the field itself, or selectors such as ".Min.X"
}

// Op is the comparison that a Test makes.
type Op int

// The comparisons.
const (
	IsTrue     Op = iota // x
	NotBlank             // x != ""
	NotNought            // x != 0
	NotNil               // x != nil
	HasLength            // len(x) != 0
	NotIsZero            // !x.IsZero()
	NotDefault           // x is comparable, and differs from its type's zero value
)

// Methods are the names of the methods that a selected type gets.
var Methods = []string{"MarshalGCF", "AppendGCF", "UnmarshalGCF", hookMethod}

const hookMethod = load.HookMethod
