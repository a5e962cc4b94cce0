package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// These tell a reader of the forms that only a Go type can settle.

// CheckUntyped refuses a value of a lenient document that only a Go type can settle: ports=[80,443] is
// a string and ports[2]: [80,443] two strings, but each is more likely meant as JSON.
func (d *Document) CheckUntyped(v *Value) *fault.Error {
	if !d.Lenient {
		return nil
	}
	// An encoder quotes a string that holds a comma or a quote.
	isJSON := d.IsJSON(v) && strings.ContainsAny(d.Token(v), `,"`) && JSONLen(d.Token(v)) == int(v.N)
	if isJSON || d.Bracketed(v).Kind != Absent {
		return d.Locate(Brackets(), v)
	}
	return nil
}

// Brackets is the error for a value whose brackets may be syntax or text.
func Brackets() *fault.Error {
	return fault.New(fault.MalformedLine, `nothing shows whether the brackets are JSON or part of a string; write a list as "name[2]: a,b" and an object below "## name", or put each string in double quotes`)
}

// IsJSON reports whether v is a string without quotes that looks like a JSON array or object.
func (d *Document) IsJSON(v *Value) bool {
	return v.Kind == Text && v.N > 0 && isOpener(d.Source[v.At]) && d.IsUnquoted(v)
}

// Bracketed returns the text of an inline array as one string if that is a JSON array, and otherwise an absent value.
func (d *Document) Bracketed(v *Value) Value {
	if v.Kind != Array || v.N == 0 {
		return Value{}
	}
	first, last := &d.Values[v.First], &d.Values[v.First+v.N-1]
	if !d.IsJSON(first) || last.Kind != Text && last.Kind != Bare || last.At < first.At {
		return Value{}
	}
	whole := Value{Kind: Text, At: first.At, N: last.At + last.N - first.At}
	text, before := d.Token(&whole), strings.TrimRight(d.Source[:first.At], " \t")
	if text[0] != '[' || text == "[]" || !strings.HasSuffix(before, "]:") || strings.Contains(text, "\n") || JSONLen(text) != len(text) {
		return Value{}
	}
	return whole
}

// AsEncoded reports whether an encoder may have written the inline array v. It leaves no blank after a
// comma, and quotes an element that holds a quote.
func (d *Document) AsEncoded(v *Value) bool {
	for i := range v.N {
		element := &d.Values[v.First+i]
		if element.Kind != Text && element.Kind != Bare || !d.IsUnquoted(element) {
			continue
		}
		if strings.Contains(d.Token(element), `"`) || i > 0 && isBlank(d.Source[element.At-1]) {
			return false
		}
	}
	return true
}

// IsUnquoted reports whether the scalar v stands in the payload without quotes of either kind.
func (d *Document) IsUnquoted(v *Value) bool {
	return int(v.At) < d.end && d.Source[v.At-1] != '"' && d.Source[v.At-1] != '\''
}
