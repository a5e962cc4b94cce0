package reader

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// RequiredObject is Object for a shape with required members. One that is missing does not stop
// the reader, so that Result can name them all.
func RequiredObject(r *Reader, s *names.Struct) bool {
	if !r.Object(s) {
		requireOfNull(r, s)
		return false
	}
	r.require(s, r.doc.Values[r.pos:])
	return true
}

// requireOfNull is for a value that was just taken and did not open as an object of the shape s.
// Null for a struct's member is that member's affair. As the root, an element or the value of a
// map it would leave a zero struct, which lacks all that s requires.
func requireOfNull(r *Reader, s *names.Struct) {
	isMember := len(r.frames) > 0 && r.frames[len(r.frames)-1].binding != 0
	if v := &r.doc.Values[r.pos-1]; r.err != nil || isMember || v.Kind != parser.Null && r.meaning(v) != scalar.Null {
		return
	}
	r.push(r.pos, len(r.doc.Values), 0)
	r.require(s, make([]parser.Value, len(s.Names)))
	r.End()
}

// require checks the innermost open object, given its members in the order of s.
func (r *Reader) require(s *names.Struct, members []parser.Value) {
	for _, need := range s.Required {
		member := &members[need.Member]
		switch {
		case r.config.Lenient != nil && !need.Nullable && r.meaning(member) == scalar.Null:
			// A string takes such a word as it stands, so it is for standsFor to find it null.
			if r.notNull == nil {
				r.notNull = make(map[uint32]string)
			}
			r.notNull[member.At] = s.Names[need.Member]
		case member.Kind > parser.Null, member.Kind == parser.Null && need.Nullable:
		case need.To > 0 && !slices.ContainsFunc(members[need.From:need.To], isPresent):
			// The embedded pointer stays nil.
		default:
			r.noteMissing(s.Names[need.Member], member)
		}
	}
}

func isPresent(v parser.Value) bool { return v.Kind != parser.Absent }

// Result returns the error of a value that has been read to its end: the first fault, or else the
// required members that it lacks.
func Result(r *Reader) *fault.Error {
	if r.err != nil || r.missing == nil {
		return r.err
	}
	return r.missing.fault(!r.config.OwnText)
}
