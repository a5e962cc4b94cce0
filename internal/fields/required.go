package fields

import "slices"

// Requirement is a member that a payload must have. Generated code spells out its fields.
type Requirement struct {
	Member   int  // its number among the members
	Nullable bool // its type can be nil, so null is a value
	// From and To are the range of the members behind the same embedded pointer, or both 0. A nil
	// pointer writes none of those, so the member is required only if one of them is there.
	From, To int
}

// Require returns the requirement for members[i]. pointer is the start of its Index as far as the
// last embedded pointer on the way, or empty if there is none.
func Require(members []Field, i int, nullable bool, pointer []int) Requirement {
	need := Requirement{Member: i, Nullable: nullable}
	if len(pointer) == 0 {
		return need
	}
	behind := func(f Field) bool {
		return len(f.Index) > len(pointer) && slices.Equal(f.Index[:len(pointer)], pointer)
	}
	need.From, need.To = slices.IndexFunc(members, behind), i+1
	for need.To < len(members) && behind(members[need.To]) {
		need.To++
	}
	return need
}
