package reader

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// An error may go back to the model that wrote the payload, which has not seen the Go types. So a
// message says what the place takes in the words of the format, and how to write that.

// wanted words what a Go type takes. Any other description is in such words already.
func wanted(goType string) (what, how string) {
	switch goType {
	case "string":
		return "a string", ""
	case "bool":
		return "a boolean", "write true or false"
	case "int":
		return "an integer", "write only digits, as in 1200"
	case "float64", "json.Number":
		return "a number", "write only digits and a point, as in 1200.5"
	case "time.Time":
		return "a time", "write it in RFC 3339 form, as in 2006-01-02T15:04:05Z"
	case "[]byte":
		return "bytes", "write them in base64"
	case "a slice", "an array":
		return "an array", `write it as in "name[2]: a,b", or as "## name [2]{x,y}" above its rows`
	case "a struct", "a map":
		return "an object", `write "## name", then each member as key=value, indented by two more spaces`
	}
	return goType, ""
}

// cannotDecode is the error for the value v in the place of a Go type.
func (r *Reader) cannotDecode(v *parser.Value, goType string) *fault.Error {
	what, how := wanted(goType)
	isContainer := what == "an array" || what == "an object"
	switch text, isString := r.doc.String(v); {
	case isString && (text == "" || text == "null"):
		how = "write - for null"
	case isString && !r.doc.IsUnquoted(v) && (what == "a boolean" || what == "an integer" || what == "a number"):
		how += ", without quotes"
	case what == "an array" && len(r.frames) == 0:
		how = `the payload is one list without a name: write "## [2]{x,y}" above its rows, or "## [2]: a,b"`
	case isContainer && len(r.frames) == 0:
		how = "write the members of an object as key=value lines below the header"
	case isContainer && v.Kind <= parser.Bare && len(r.frames) > 1 && r.container(r.frames[len(r.frames)-2]).Kind == parser.Array:
		how = `in a row, start the line with @N and put ^ in the cell, with ".name [2]: a,b" or ".name {}" and its members below`
	}
	err := fault.New(fault.TypeMismatch, "cannot decode %s into %s", r.describe(v), what)
	err.Remedy, err.Truncated = how, r.doc.MayBeTruncated(v)
	return err
}

// maxChoices bounds a list of names in a message.
const maxChoices = 30

// noSuchMember is the error for a name that s lacks.
func noSuchMember(s *names.Struct) *fault.Error {
	err := fault.New(fault.UnknownField, "the object has no member of this name; leave it out")
	if len(s.Names) > 0 {
		err.Remedy += ", or use one of " + strings.Join(s.Names[:min(len(s.Names), maxChoices)], ", ")
	}
	if len(s.Names) > maxChoices {
		err.Remedy += ", …"
	}
	return err
}
