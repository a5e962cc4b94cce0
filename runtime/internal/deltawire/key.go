package deltawire

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// keyAt returns the paths that identify a row of the list that some member names lead to, if there are any.
func (s *Setup) keyAt(names []string) []string {
	if key := []string{govalue.KeyAt(s.coder.Type, names)}; s.config.Delta.Key == nil && checkSpelling(key) == nil {
		return key // some field has the tag, and a header can hold its name
	}
	return s.config.Delta.Key
}

// checkSpelling refuses paths that the header of a delta could not hold.
func checkSpelling(paths []string) *fault.Error {
	unfit := func(r rune) bool { return r == ',' || r == '*' || unicode.IsSpace(r) || !unicode.IsPrint(r) }
	for i, path := range paths {
		if slices.Contains(strings.Split(path, "."), "") || strings.ContainsFunc(path, unfit) || slices.Contains(paths[:i], path) {
			return fault.New(fault.UnsupportedValue, "the key %s must be given once, as names joined by dots, without spaces, commas or *", fault.Excerpt(path))
		}
	}
	return nil
}

// checkKey refuses a path that is malformed, or that no row of t can have. It goes by the type alone:
// a value without the path may be another kind of answer, such as a list of errors, which must get through.
func checkKey(t reflect.Type, paths []string) *fault.Error {
	if err := checkSpelling(paths); err != nil || paths == nil {
		return err
	}
	rows := rowTypes(t, reflect.Struct, make(map[reflect.Type]bool))
	for _, path := range paths {
		has := func(row reflect.Type) bool { return leadsToScalar(row, strings.Split(path, ".")) }
		if len(rows) > 0 && !slices.ContainsFunc(rows, has) {
			// Each of the rows is a struct, since any other may have any path.
			members := strings.Join(govalue.FormOf(rows[0]).Names, ", ")
			return fault.New(fault.UnknownField, "the key %s leads to no scalar in a row; the members of %v are %s", fault.Excerpt(path), rows[0], members)
		}
	}
	return nil
}

// rowTypes returns what a row may be, in the lists and maps that objects lead to from t. within is
// the kind of what holds t.
func rowTypes(t reflect.Type, within reflect.Kind, seen map[reflect.Type]bool) (rows []reflect.Type) {
	f := govalue.FormOf(t)
	if f.Kind == reflect.Interface || within != reflect.Struct && f.Names != nil {
		rows = append(rows, f.Type)
	}
	// The rows of a list are not searched for more lists.
	if within != reflect.Slice && !seen[f.Type] {
		seen[f.Type] = true
		for _, member := range f.Types {
			rows = append(rows, rowTypes(member, f.Kind, seen)...)
		}
	}
	return rows
}

func leadsToScalar(t reflect.Type, path []string) bool {
	f := govalue.FormOf(t)
	if f.Kind == reflect.Interface || len(path) == 0 {
		return f.Kind == reflect.Interface || f.Kind == reflect.String
	}
	i := slices.Index(f.Names, path[0])
	return slices.Contains(f.Names, "") || i >= 0 && leadsToScalar(f.Types[i], path[1:])
}
