package wire

import (
	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
)

// Requirement is a member that a payload must have. Its fields are:
//
//	Member    the number of the member in its Shape
//	Nullable  whether null will do
//	From, To  the members behind the same embedded pointer, if any; it is required only beside one of them
type Requirement = fields.Requirement

// DecodeRequired is the method Object of [Reader] for a shape with required members.
func DecodeRequired(r *Reader, s *Shape) bool { return reader.RequiredObject(r, s) }
