package reader

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/repair"
)

// notString deals with a value that is not a string where one is wanted. A number or a boolean is
// a string whose writer forgot the quotes, and lenient decoding takes its text as it stands.
func (r *Reader) notString(v *parser.Value, goType string) (string, bool) {
	switch {
	case v.Kind == parser.Bare && goType == "string" && r.config.Lenient == nil:
		Fail(r, repair.Advise(r.mismatch(v, "string, for it has no quotes")))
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

// inAnyCase returns the fields of s that have the given name in some case.
func inAnyCase(s *names.Shape, name string) (fields []int32) {
	for i, field := range s.Names {
		if strings.EqualFold(field, name) {
			fields = append(fields, int32(i))
		}
	}
	return fields
}

// bindAnyCase gives the members of the object v that have no field the one that differs in case.
func (r *Reader) bindAnyCase(s *names.Shape, found []int32, v *parser.Value) {
	members := r.doc.Members(v)
	for i, name := range r.doc.NameLists[v.N] {
		if found[i] >= 0 {
			continue
		}
		var err *fault.Error
		switch fields := inAnyCase(s, name); {
		case len(fields) == 0:
			err = r.dottedPath(s, name, &members[i])
		case len(fields) > 1:
			err = fault.New(fault.UnknownField, "the name could mean %s or %s", s.Names[fields[0]], s.Names[fields[1]])
		case slices.Contains(found, fields[0]):
			err = fault.New(fault.DuplicateKey, "%s is given twice, in different cases", s.Names[fields[0]])
		default:
			found[i] = fields[0]
			if r.doc.Repairs != nil {
				r.doc.Repairs.Note(r.findName(name, &members[i]), "the name %s stands for %s", fault.Excerpt(name), s.Names[fields[0]])
			}
		}
		if err != nil {
			Fail(r, fault.InField(r.doc.Locate(err, &members[i]), name))
			return
		}
	}
}

// dottedPath returns an error if a name without quotes and without a field, such as owner.login, starts with
// the name of one. It may be meant as a path, and would be skipped.
func (r *Reader) dottedPath(s *names.Shape, name string, member *parser.Value) *fault.Error {
	outer, _, dotted := strings.Cut(name, ".")
	if !dotted || len(inAnyCase(s, outer)) == 0 {
		return nil
	}
	at := r.findName(name, member)
	if !strings.HasPrefix(strings.TrimPrefix(r.doc.Source[at:], "## "), name) || strings.HasSuffix(r.doc.Source[:at], `"`) {
		return nil
	}
	return fault.New(fault.UnknownField, `a dot in a name makes no path; indent the members below "## %s", or in a table write > for the dot`, outer)
}

// findName returns where a member's name is written: on its line, or in the header above its row.
// The document does not keep that, so the nearest occurrence has to do.
func (r *Reader) findName(name string, member *parser.Value) int {
	const reach = 4 << 10
	at, src := r.doc.Offset(member), r.doc.Source
	if strings.HasPrefix(src[at:], "## ") {
		return at
	}
	for from, end := max(at-reach, 0), at; ; {
		i := strings.LastIndex(src[from:end], name)
		if i < 0 {
			return at
		}
		// A name is followed by one of these, and most cells that hold the same text are not.
		i += from
		if strings.IndexByte(`=,}[">`+" ", src[i+len(name)]) >= 0 || name == "" {
			return i
		}
		end = i + len(name) - 1
	}
}

func unknownField(s *names.Shape, name string) *fault.Error {
	if fields := inAnyCase(s, name); len(fields) == 1 {
		return repair.Advise(fault.New(fault.UnknownField, "the Go type has this name in another case, %s", s.Names[fields[0]]))
	}
	return noSuchMember(s)
}

// checkHeader fails if a member of the root, which has the shape s, stands in the header instead, where it would be ignored.
func (r *Reader) checkHeader(s *names.Shape, given []string) {
	for _, name := range s.Names {
		if r.doc.Header.HasForeign(name) && !slices.Contains(given, name) {
			Fail(r, fault.New(fault.MalformedHeaderField, "the member %s stands in the header line; write each member on a line of its own below it", name))
		}
	}
}
