package header

import "strings"

// A payload with references names their mark in its header, as in refs=$. Its root is an object whose
// members are, under that mark:
//
//	"$3"     a definition
//	"$4-$9"  an object of definitions, which is how like objects come to share a table
//	"$data"  the value, if that is not an object
//
// Any other member belongs to the value. A string that starts with the mark and a digit is a
// reference: $3 stands for the definition, and $3/forks for that string followed by /forks.
const (
	ReferencesField = "refs"
	ReferencesRoot  = "data"
)

// Mark returns the mark of the payload's references, or "" if it has none.
func (h *Header) Mark() string {
	// Any other value is some other program's field.
	if mark := h.Value(ReferencesField); mark != "" && h.Profile != Graph && strings.Trim(mark, "$%&*") == "" {
		return mark
	}
	return ""
}

// ReferenceLen returns the length of the mark and the digits at the start of s, or 0 if it has none.
func ReferenceLen(mark, s string) int {
	n := len(mark)
	if len(s) <= n || s[0] != mark[0] || s[:n] != mark {
		return 0
	}
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	if n == len(mark) {
		return 0
	}
	return n
}

// IsReserved reports whether a member of the root with this name is not one of the value's.
func IsReserved(mark, name string) bool {
	return ReferenceLen(mark, name) > 0 || name == mark+ReferencesRoot
}
