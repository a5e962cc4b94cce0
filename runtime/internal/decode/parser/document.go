// Package parser owns the grammar of the generic profile and the dense one. It checks a whole payload and turns it
// into a Document, in which the layout no longer shows: a row, flattened columns, an attachment
// and a section are all just objects.
package parser

import (
	"cmp"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Kind is the type of a Value, as far as it can be told without reading its text.
type Kind uint8

// The kinds. Telling a number from text such as "3rd" is left to whoever reads a Bare value,
// who has to go through its digits anyway.
const (
	Absent Kind = iota // a member that is not there; never an element
	Null
	Text    // a string, as it stands
	Escaped // a string with escapes
	Bare    // a number, a boolean or a string
	Object
	Array

	marker    // "^", until its attachment is read
	declared  // "^{...}", until its line of cells is read
	irregular // a first byte that does not tell the kind
)

// Value is one scalar or container. With a fifth field the compiler would no longer keep it in
// registers, which costs a third of the parser's speed.
type Value struct {
	Kind Kind
	// At is the offset of the value in the source: of its text, for a scalar.
	At uint32
	// N is the length of a scalar's text, the length of an array, or an object's name list.
	N uint32
	// First is where a container's members begin in Document.Values. For a string that was joined
	// from a reference, it is the offset of that reference.
	First uint32
}

// valueSize is the size of a Value in bytes.
const valueSize = 16

// Document is a parsed payload.
type Document struct {
	Header header.Header
	// Source is a private copy of the payload, which decoded strings may point into.
	Source string
	// Values holds the members of each container side by side.
	Values []Value
	// NameLists holds the member names of the objects. Objects with the same names share one list,
	// unless it is very long or the document has very many.
	NameLists []*NameList
	// Root is the index of the payload's value.
	Root uint32
	// Partial says that parsing has failed, so the document holds only what was complete before the error.
	Partial bool
	// Lenient says that the payload was parsed leniently. A document that was built from a graph was not.
	Lenient bool
	// Profile is the context of the tokens outside inline values. It says which numbers the payload carries.
	Profile scalar.Context
	// Repairs takes what a lenient reader accepts. It may be nil.
	Repairs *textio.Log

	quota        int
	origin       textio.Origin
	end          int  // where the input ends in Source, just after a line feed
	unterminated bool // that line feed was not in the input
}

// Token returns the text of a scalar as it stands in the source, without quotes.
func (d *Document) Token(v *Value) string {
	return memory.Substring(d.Source, int(v.At), int(v.N))
}

// Word returns the eight bytes of the source that start with the text of a scalar.
func (d *Document) Word(v *Value) uint64 { return memory.WordAt(d.Source, int(v.At)) }

// Names returns those of the members of an object, absent ones included.
func (d *Document) Names(object *Value) []string { return d.NameLists[object.N].Names }

// Members returns the elements of an array, or the members of an object, absent ones included.
// For a packed row it appends them to Values, which the caller may shorten again once it has read them.
func (d *Document) Members(v *Value) []Value {
	if v.Kind != Object {
		return d.Values[v.First:][:v.N]
	}
	if list := d.NameLists[v.N]; list.packing == nil {
		return d.Values[v.First:][:len(list.Names)]
	}
	size := len(d.Values)
	d.Values = append(d.Values, d.Members(&d.Packing(v).Constants)...)
	for i, cell := range d.Cells(v) {
		d.Values[size+i] = *cell
	}
	return d.Values[size:]
}

// String returns the string that v holds, if it holds one.
func (d *Document) String(v *Value) (string, bool) {
	switch v.Kind {
	case Text:
		return d.Token(v), true
	case Escaped:
		return scalar.Unescape(d.Token(v)), true
	case Bare:
		token := d.Token(v)
		return token, token != scalar.True && token != scalar.False && !scalar.IsNumber(token)
	}
	return "", false
}

// Number returns the token of the number that v holds, if it holds one.
func (d *Document) Number(v *Value) (string, bool) {
	if v.Kind != Bare {
		return "", false
	}
	return d.Token(v), scalar.IsNumber(d.Token(v))
}

// Bool returns the boolean that v holds, if it holds one.
func (d *Document) Bool(v *Value) (value, ok bool) {
	if v.Kind != Bare {
		return false, false
	}
	return scalar.WordBool(d.Word(v), int(v.N))
}

// AppendCanonical appends the token that the writer would give a scalar. Two scalars are equal
// exactly if these are.
func (d *Document) AppendCanonical(dst []byte, v *Value) ([]byte, *fault.Error) {
	if s, ok := d.String(v); ok {
		return scalar.AppendString(dst, s, scalar.Generic), nil
	}
	if token, ok := d.Number(v); ok {
		return d.AppendNumber(dst, token, v)
	}
	return append(dst, d.Token(v)...), nil
}

// AppendNumber is AppendCanonical for a value that is the number with the given token.
func (d *Document) AppendNumber(dst []byte, token string, v *Value) ([]byte, *fault.Error) {
	dst, err := scalar.AppendNumber(dst, token, d.Profile)
	if err != nil {
		d.Locate(err, v)
	}
	return dst, err
}

// CheckNumbers reports the first number in v that is out of range. Numbers are checked when they
// are read, so this is for a value that nobody reads.
func (d *Document) CheckNumbers(v *Value) *fault.Error {
	if token, ok := d.Number(v); ok && d.Profile == scalar.Generic {
		if _, err := scalar.ParseFloat(token, 64, d.Profile); err != nil {
			return d.Locate(err, v)
		}
	}
	if v.Kind < Object || d.Profile != scalar.Generic {
		return nil
	}
	if k := d.Packing(v); k != nil && !k.checked {
		k.checked = true
		return cmp.Or(d.CheckNumbers(&k.Constants), d.CheckNumbers(v))
	}
	for i, member := range d.Cells(v) {
		if err := d.CheckNumbers(member); err != nil {
			return d.InMember(err, v, i)
		}
	}
	return nil
}

// InMember puts member or element i of the container v in front of the path of err.
func (d *Document) InMember(err *fault.Error, v *Value, i int) *fault.Error {
	if v.Kind == Array {
		return fault.InElement(err, i)
	}
	return fault.InField(err, d.Names(v)[i])
}

// MayBeTruncated reports whether v could be the start of another value: an unquoted scalar or the name of
// a section at the end of an input without a last line feed, or the empty object of a lone header.
func (d *Document) MayBeTruncated(v *Value) bool {
	if v.Kind == Object && len(d.Names(v)) == 0 {
		rest := d.Source[v.At:d.end]
		return rest == "" || d.unterminated && strings.HasPrefix(rest, "##") && strings.Count(rest, "\n") == 1
	}
	return d.unterminated && v.Kind <= Bare && int(v.At+v.N) == d.end-1
}

// Locate points err at v.
func (d *Document) Locate(err *fault.Error, v *Value) *fault.Error {
	return d.origin.Place(err, d.Source, d.Offset(v))
}

// Offset returns where v is written.
func (d *Document) Offset(v *Value) int {
	switch {
	case v.Kind <= Bare && int(v.At) > d.end:
		return int(v.First)
	case (v.Kind == Text || v.Kind == Escaped) && d.Source[v.At-1] == '"':
		return int(v.At) - 1
	}
	return min(int(v.At), d.end-1)
}
