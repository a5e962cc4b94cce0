package schema

import (
	"go/types"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/column"
)

// What a type settles about the layout of its values. All of this is about encoding.

// Resolved returns the plan that stands behind a call.
func (v *Value) Resolved() *Value {
	if v.Kind == Call {
		return v.Def.Body[Encode]
	}
	return v
}

// behindPointers returns what v leads to, and through how many pointers.
func (v *Value) behindPointers() (end *Value, pointers int) {
	for end = v; end.Kind == Pointer; end = end.Elem {
		pointers++
	}
	return end.Resolved(), pointers
}

// IsScalar reports whether v is certainly written as one token.
func (v *Value) IsScalar() bool {
	return v.Kind <= Quoted || v.Kind == Text || v.Kind == JSON && v.Time != ""
}

// Raw reports whether v is a marshaler that holds bytes, as json.RawMessage does.
func (v *Value) Raw() bool {
	return v.Kind == JSON && types.Identical(v.Type.Underlying(), bytesType)
}

// IsCompared reports whether v is a scalar whose text is the same for values that are ==.
func (v *Value) IsCompared() bool {
	if st, ok := v.Type.Underlying().(*types.Struct); ok && v.Kind == JSON {
		return st.NumFields() == 1 && v.Time != "" && !strings.Contains(v.Time, ".")
	}
	return v.Kind <= Time
}

// Elements is what a list or a map holds, which decides how it is written.
type Elements int

// The sorts of elements.
const (
	Scalars Elements = iota // a list of them takes one line
	Rows                    // structs, which a survey may find to make a table
	Loose                   // only the planner can tell whether they make a table
	Others                  // written one by one
)

// Elements classifies the elements of a slice, an array or a map.
func (v *Value) Elements() Elements {
	switch end, pointers := v.Elem.behindPointers(); {
	case end.IsScalar():
		return Scalars
	case v.Kind == Array && v.Type.Underlying().(*types.Array).Len() == 0:
		return Others // it has no first row
	case end.Kind == Struct && pointers <= 1 && len(end.Fields) <= column.Most:
		return Rows
	case end.Kind == Slice, end.Kind == Array:
		return Others
	case end.Kind == JSON && v.Kind == Map && !end.Raw():
		// Most marshalers give a scalar, and unlike a list, a map need not know before it starts.
		return Others
	}
	return Loose
}

// Optional reports whether the member may be omitted.
func (f Field) Optional() bool { return len(f.Keep)+len(f.Through) > 0 }

// Never reports whether it always is.
func (f Field) Never() bool {
	return slices.ContainsFunc(f.Keep, func(c Condition) bool { return len(c) == 0 })
}

// KeptNotNil reports whether a nil value is omitted.
func (f Field) KeptNotNil() bool {
	return slices.ContainsFunc(f.Keep, func(c Condition) bool {
		return len(c) == 1 && c[0].Part == "" && (c[0].Op == NotNil || c[0].Op == HasLength)
	})
}

// Column is what a member is to a table.
type Column struct {
	Kind     column.Kind
	Nullable bool   // it is always written, and is null just if the field is nil
	Value    *Value // what the field leads to
}

// Column classifies the member.
func (f Field) Column() Column {
	end, pointers := f.Value.behindPointers()
	nils := pointers // how many values on the way may be nil when the member is written
	if end.Kind == Slice || end.Kind == Map || end.Kind == Bytes || end.Kind == Dynamic && types.IsInterface(end.Type) {
		nils++
	}
	if f.KeptNotNil() {
		nils--
	}
	c := Column{Value: end, Nullable: nils == 1 && !f.Optional()}
	// Otherwise a survey cannot tell from its one bit whether the member is null.
	told := nils <= 0 || c.Nullable
	_, namedPointer := f.Value.Type.(*types.Named)
	namedPointer = namedPointer && pointers > 0
	switch {
	case end.IsCompared() && told && pointers <= 1 && len(f.Through) == 0:
		c.Kind = column.Compared
	case end.IsScalar() && told:
		c.Kind = column.Scalar
	case end.Kind == Struct && told && !namedPointer && len(end.Fields) <= column.Most:
		c.Kind = column.Struct
	case end.Kind == Slice && pointers == 0 && len(f.Through) == 0 && (!f.Optional() || end.Elem.IsCompared()):
		c.Kind = column.List
	case end.Kind == Struct, end.Kind == Slice, end.Kind == Array, end.Kind == Map && end.Elements() == Rows:
		c.Kind = column.Container
	default:
		c.Kind = column.Unknown
	}
	return c
}

// Kinds returns the letter of each member of a struct.
func (v *Value) Kinds() string {
	letters := make([]byte, len(v.Fields))
	for i, f := range v.Fields {
		kind := f.Column().Kind
		if f.Optional() {
			kind = kind.Optional()
		}
		letters[i] = byte(kind)
	}
	return string(letters)
}
