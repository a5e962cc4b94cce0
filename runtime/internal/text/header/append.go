package header

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// AppendStart appends a header as far as its tool, which may be empty.
func AppendStart(dst []byte, profile, tool string) []byte {
	return AppendField(append(append(dst, Prefix...), profile...), " tool=", tool)
}

// AppendField appends a label, such as " key=", and its value, unless that is empty.
func AppendField(dst []byte, label, value string) []byte {
	if value == "" {
		return dst
	}
	return append(append(dst, label...), value...)
}

// AppendNumber appends a label and a number.
func AppendNumber(dst []byte, label string, n int) []byte {
	return scalar.AppendInt(append(dst, label...), int64(n))
}

// AppendNonZero is AppendNumber for a field that is left out if it is zero (spec 3.2).
func AppendNonZero(dst []byte, label string, n int) []byte {
	if n == 0 {
		return dst
	}
	return AppendNumber(dst, label, n)
}

// Profile returns the name of the profile that a layout writes.
func Profile(l config.Layout) string {
	if l.IsDense() {
		return Dense
	}
	return Generic
}

// Line returns the first line of a payload in a layout, with no other field than the profile.
func Line(l config.Layout) string {
	if l.IsDense() {
		return DenseLine
	}
	return GenericLine
}
