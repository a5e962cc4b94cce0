package scalar

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// Context is where a token stands. Each context quotes the strings that the one before it does, and more.
type Context uint8

// The contexts. Keys and numbers are the same in the two of the dense profile.
const (
	Generic Context = iota // anywhere in the generic profile
	Dense                  // a member, cell, constant, element or item of the dense profile
	Inline                 // inside an inline value, such as {a=1 b=[x,y]}
)

// JSONNull is a second spelling of null inside an inline value.
const JSONNull = "null"

// Forcing returns the classes of the bytes that put any string in quotes.
func (in Context) Forcing() Class {
	if in == Inline {
		return Delimiter | Escaped | Space | Nesting
	}
	return Delimiter | Escaped
}

// Marked returns the classes that matter at all. A string with none of them is bare unless it is Ambiguous.
func (in Context) Marked() Class { return in.Forcing() | Bracket | Wide }

// risks gives, for each context and the first and the second byte of a string, the reasons why it might
// be Ambiguous. Looking at two bytes clears most words that start like true, false or null.
var risks = func() (all [Inline + 1][2][256]uint8) {
	const always, likeTrue, likeFalse, likeNull = 1, 2, 4, 8
	var t [2][256]uint8
	for _, c := range " #@.+-~^0123456789" {
		t[0][c] = always
	}
	for c := range t[1] {
		t[1][c] = always
	}
	t[0]['t'], t[0]['f'] = likeTrue, likeFalse
	t[1]['r'], t[1]['a'], t[1]['u'] = always|likeTrue, always|likeFalse, always|likeNull
	all[Generic] = t
	t[0]['{'], t[0]['['] = always, always
	all[Dense] = t
	t[0]['n'], t[0]['\''] = likeNull, always
	all[Inline] = t
	return all
}()

// AppendToken appends a token of the generic profile, with the quotes that it needs in another context.
func AppendToken(dst []byte, token string, in Context) []byte {
	switch c := token[0]; {
	case in == Generic || c == '"':
	case c == '{' || c == '[', in == Inline && (c == '\'' || token == JSONNull || Classify(token)&in.Forcing() != 0):
		return append(append(append(dst, '"'), token...), '"')
	}
	return append(dst, token...)
}

// EndsInlineToken holds the bytes at which a bare token ends inside an inline value.
var EndsInlineToken = func() (t [256]bool) {
	for _, c := range " \t\r\n,|\"{}[]" {
		t[c] = true
	}
	return t
}()

// ContextOf returns that of the tokens of a layout, outside inline values.
func ContextOf(l config.Layout) Context {
	if l.IsDense() {
		return Dense
	}
	return Generic
}
