package reader

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// notString deals with a value that is not a string where one is wanted. A number or a boolean is
// a string whose writer forgot the quotes, and lenient decoding takes its text as it stands.
func (r *Reader) notString(v *parser.Value, goType string) (string, bool) {
	switch {
	case v.Kind == parser.Bare && goType == "string" && r.config.Lenient == nil:
		Fail(r, source.Advise(r.mismatch(v, "string, for it has no quotes")))
	case v.Kind != parser.Bare || r.config.Lenient == nil:
		Mismatch(r, goType)
	default:
		if r.doc.Repairs != nil && Spend(r, repairCost) {
			r.doc.Repairs.Note(r.doc.Offset(v), "%s is a string without its quotes", r.describe(v))
		}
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
