package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/repair"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// These tell a reader of the forms that only a Go type can settle.

// CheckUntyped refuses an array that only a Go type can show to be one: "tags: a" may as well be a string, or prose.
func (d *Document) CheckUntyped(array *Value) *fault.Error {
	if !d.hasUntyped {
		return nil
	}
	return d.checkUntyped(array)
}

// checkUntyped finds the mark that afterColon leaves before the elements.
func (d *Document) checkUntyped(array *Value) *fault.Error {
	if array.Kind != Array || d.Source[array.At] != ':' || d.Values[array.First-1].First == 0 {
		return nil
	}
	return d.Locate(fault.New(fault.MalformedLine, `nothing shows that a list follows the colon; write key=value, or key[count]: for a list`), array)
}

// IsEmptySection reports whether v is a section without members.
func (d *Document) IsEmptySection(v *Value) bool {
	return v.Kind == Object && len(d.NameLists[v.N]) == 0 && d.Source[v.At] == '#'
}

// Unindented returns the error for a member that has no place in its object, if the last section before it is
// empty, and otherwise nil. before holds the members up to it.
func (d *Document) Unindented(code string, names []string, before []Value) *fault.Error {
	for i := len(before) - 1; i >= 0; i-- {
		v := &before[i]
		if d.IsEmptySection(v) {
			return fault.New(code, "the members of ## %s are not indented, so %s is not one of them; indent them by two spaces",
				scalar.AppendKey(nil, names[i][:min(len(names[i]), longToken)], scalar.Generic), fault.Excerpt(names[len(before)]))
		}
		if v.Kind == Object && d.Source[v.At] == '#' {
			break
		}
	}
	return nil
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
	if text[0] != '[' || text == "[]" || !strings.HasSuffix(before, "]:") || strings.Contains(text, "\n") || repair.JSONLen(text) != len(text) {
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

// Container reads a value that IsJSON, at the given depth, and adds its members to the document.
// It returns an absent value unless the parser is lenient.
func (p *Parser) Container(v *Value, depth int) (Value, *fault.Error) {
	if p.lenient == nil {
		return Value{}, nil
	}
	return p.lenient.token(p, *v, depth)
}
