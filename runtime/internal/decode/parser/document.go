// Package parser owns the grammar of the generic profile and the dense one. It checks a whole payload and turns it
// into a Document, in which the layout no longer shows: a row, flattened columns, an attachment
// and a section are all just objects.
package parser

import (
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
	// unless it is very long or the document has very many. The names must not be changed.
	NameLists [][]string
	// ColumnTotals holds, by the id of a column, the total length of the arrays attached to it. With
	// it the reader makes one allocation for the slices of many rows.
	ColumnTotals []int
	// Root is the index of the payload's value.
	Root uint32
	// Partial says that parsing has failed, so the document holds only what was complete before the error.
	Partial bool
	// Repairs takes what a lenient reader accepts. It may be nil.
	Repairs *textio.Log

	in           scalar.Context // of the tokens outside inline values
	quota        int
	packings     []*Packing // by name list, as far as the last one that is packed
	origin       textio.Origin
	end          int  // where the input ends in Source, just after a line feed
	unterminated bool // that line feed was not in the input
	isLenient    bool
}

// Context returns that of the profile, which says which numbers it carries.
func (d *Document) Context() scalar.Context { return d.in }

// Token returns the text of a scalar as it stands in the source, without quotes.
func (d *Document) Token(v *Value) string {
	return memory.Substring(d.Source, int(v.At), int(v.N))
}

// Word returns the eight bytes of the source that start with the text of a scalar.
func (d *Document) Word(v *Value) uint64 { return memory.WordAt(d.Source, int(v.At)) }

// Members returns the elements of an array, or the members of an object, absent ones included.
// For a packed row it appends them to Values, which the caller may shorten again once it has read them.
func (d *Document) Members(v *Value) []Value {
	if v.Kind != Object {
		return d.Values[v.First:][:v.N]
	}
	k := d.Packing(v)
	if k == nil {
		return d.Values[v.First:][:len(d.NameLists[v.N])]
	}
	d.Values = append(d.Values, k.Constants...)
	members := d.Values[len(d.Values)-len(k.Constants):]
	for i, cell := range k.Cells(d, v) {
		members[i] = *cell
	}
	return members
}

// ColumnOf returns the id of the column that an array is attached to, or 0. It is kept just before the elements.
func (d *Document) ColumnOf(array *Value) uint32 { return d.Values[array.First-1].N }

func (d *Document) isQuoted(v *Value) bool {
	return (v.Kind == Text || v.Kind == Escaped) && d.Source[v.At-1] == '"'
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
		dst, err := scalar.AppendNumber(dst, token, d.in)
		if err != nil {
			d.Locate(err, v)
		}
		return dst, err
	}
	return append(dst, d.Token(v)...), nil
}

// CheckNumbers reports the first number in v that is out of range. Numbers are checked when they
// are read, so this is for a value that nobody reads.
func (d *Document) CheckNumbers(v *Value) *fault.Error {
	if d.in != scalar.Generic {
		return nil
	}
	if token, ok := d.Number(v); ok {
		if _, err := scalar.ParseFloat(token, 64, d.in); err != nil {
			return d.Locate(err, v)
		}
	}
	if v.Kind != Object && v.Kind != Array {
		return nil
	}
	if k := d.Packing(v); v.Kind == Object && k != nil {
		return d.checkPacked(v, k)
	}
	members := d.Members(v)
	for i := range members {
		switch err := d.CheckNumbers(&members[i]); {
		case err == nil:
		case v.Kind == Array:
			return fault.InElement(err, i)
		default:
			return fault.InField(err, d.NameLists[v.N][i])
		}
	}
	return nil
}

// MayBeTruncated reports whether v could be the start of another value: an unquoted scalar or the name of
// a section at the end of an input without a last line feed, or the empty object of a lone header.
func (d *Document) MayBeTruncated(v *Value) bool {
	if v.Kind == Object && len(d.NameLists[v.N]) == 0 {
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
	case d.isQuoted(v):
		return int(v.At) - 1
	}
	return min(int(v.At), d.end-1)
}
