package reader

import (
	"encoding"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Each form here is valid GCF, so it is only the Go type that shows what was meant.

// other deals with the value that was just taken, which is not a container of the wanted kind. If it is
// JSON for one, lenient decoding returns that for the caller to open. Otherwise the result is nil.
func (r *Reader) other(want parser.Kind, goType string) *parser.Value {
	v := &r.doc.Values[r.pos-1]
	if v.Kind <= parser.Null || r.err != nil {
		return nil
	}
	if !r.doc.Lenient || !r.doc.IsJSON(v) || (r.doc.Token(v)[0] == '[') != (want == parser.Array) {
		Mismatch(r, goType)
		return nil
	}
	container, err := r.doc.Container(v, len(r.frames))
	if err != nil {
		Fail(r, err)
		return nil
	}
	r.bound, r.doc.Values = extend(r.bound, len(r.doc.NameLists)), append(r.doc.Values, container)
	return &container
}

// container returns the value that a frame has open. One that was read from a string is the last value before the frame opened.
func (r *Reader) container(f frame) *parser.Value {
	if v := &r.doc.Values[f.back-1]; !r.doc.IsJSON(v) {
		return v
	}
	return &r.doc.Values[f.size-1]
}

// meaning returns the GCF for a word of another language, or "" if v is none or decoding is strict.
func (r *Reader) meaning(v *parser.Value) string {
	if r.config.Lenient == nil || v.Kind != parser.Text || !r.doc.IsUnquoted(v) {
		return ""
	}
	switch r.doc.Token(v) {
	case "True", "TRUE":
		return scalar.True
	case "False", "FALSE":
		return scalar.False
	case "None", "null", "Null", "NULL", "nil":
		return scalar.Null
	}
	return ""
}

// standsFor deals with the value v that was just taken if it is a word for the given token, and reports whether it is.
func (r *Reader) standsFor(v *parser.Value, token string) bool {
	if r.meaning(v) != token {
		return false
	}
	r.repair(v, r.doc.Token(v)+" stands for "+token)
	if name, required := r.notNull[v.At]; required && len(r.frames) > 0 {
		r.noteMissing(name, v)
	}
	return true
}

func (r *Reader) repair(v *parser.Value, problem string) {
	if !r.doc.Repair(r.doc.Offset(v), problem) {
		r.overspent()
	}
}

func (r *Reader) notBool(v *parser.Value, p *bool) {
	if token := r.meaning(v); token == "" || token == scalar.Null {
		Mismatch(r, "bool")
	} else if r.standsFor(v, token) && r.err == nil {
		*p = token == scalar.True
	}
}

// Unbracket readies the next value for a slice or an array of elem, under lenient decoding. It takes the
// elements of "ports[2]: [80,443]" for one JSON array, unless the brackets could be those of the only
// element. If they could be part of strings that an encoder leaves bare, that is an error.
func Unbracket(r *Reader, elem reflect.Type) {
	if r.config.Lenient == nil {
		return
	}
	v := Peek(r)
	text := r.doc.Bracketed(v)
	if text.Kind == parser.Absent {
		return
	}
	elem, _ = Pointee(elem)
	switch kind := elem.Kind(); {
	case v.N == 1 && (kind == reflect.Slice || kind == reflect.Array || kind == reflect.Interface):
	case takesText(elem) && r.doc.AsEncoded(v):
		r.failNext(parser.Brackets())
	default:
		*v = text
	}
}

// None is Null for a word such as None, under lenient decoding, where a pointer to t is wanted.
// If t could take it as a string, that is an error. t is nil for a container.
func None(r *Reader, t reflect.Type) bool { return r.config.Lenient != nil && r.none(t) }

func (r *Reader) none(t reflect.Type) bool {
	v := Peek(r)
	if r.meaning(v) != scalar.Null {
		return false
	}
	if t != nil && takesText(t) {
		r.failNext(fault.New(fault.TypeMismatch, "%s could be null or a string; write - for null, or quote it", r.doc.Token(v)))
		return false
	}
	return r.standsFor(Take(r), scalar.Null)
}

// failNext records err as the fault of the next value, which is still to be taken.
func (r *Reader) failNext(err *fault.Error) {
	Take(r)
	Fail(r, err)
	Untake(r)
}

func takesText(t reflect.Type) bool {
	t, _ = Pointee(t)
	switch reflect.New(t).Interface().(type) {
	case encoding.TextUnmarshaler, interface{ UnmarshalJSON([]byte) error }:
		return t.Kind() != reflect.Struct || !isTime(t)
	}
	return t.Kind() == reflect.String || t.Kind() == reflect.Interface || t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// unindented returns the error for member i of the object v, which has no place there, if the last
// section before it is empty. Otherwise it returns nil.
func (r *Reader) unindented(code string, v *parser.Value, i int) *fault.Error {
	if r.doc.Packing(v) != nil {
		return nil
	}
	given := r.doc.Names(v)
	for k, member := range slices.Backward(r.doc.Members(v)[:i]) {
		if member.Kind != parser.Object || r.doc.Source[member.At] != '#' {
			continue
		}
		if len(r.doc.Names(&member)) > 0 {
			break
		}
		return fault.New(code, "the members of ## %.64s are not indented, so %s is not one of them; indent them by two spaces",
			scalar.AppendKey(nil, given[k], scalar.Generic), fault.Excerpt(given[i]))
	}
	return nil
}

// notString deals with a value that is not a string where one is wanted. A number or a boolean is
// a string whose writer forgot the quotes, and lenient decoding takes its text as it stands.
func (r *Reader) notString(v *parser.Value, goType string) (string, bool) {
	switch {
	case v.Kind == parser.Bare && goType == "string" && r.config.Lenient == nil:
		Fail(r, textio.Advise(r.cannotDecode(v, "string, for it has no quotes")))
	case v.Kind != parser.Bare || r.config.Lenient == nil:
		Mismatch(r, goType)
	default:
		r.repair(v, r.describe(v)+" is a string without its quotes")
		return r.doc.Token(v), true
	}
	return "", false
}

// checkHeader fails if a member of the root, which has the shape s, stands in the header instead, where it would be ignored.
func (r *Reader) checkHeader(s *names.Struct, given []string) {
	for _, name := range s.Names {
		if r.doc.Header.HasForeign(name) && !slices.Contains(given, name) {
			Fail(r, fault.New(fault.MalformedHeaderField, "the member %s stands in the header line; write each member on a line of its own below it", name))
		}
	}
}
