package interop

import (
	"regexp"
	"slices"
	"strings"
)

var genericExemptions = []exemption{
	{"a number from 2^53 up to 1e21", sameBytes | weRead, inValue(beyondDouble)},
	{"a bracket in the key of an inline array", sdkReads, func(tr *trial) bool {
		return strings.Contains(tr.Ours[0], `"[`) && bracketInKey.MatchString(tr.Ours[0])
	}},
	{"a flattened column under __proto__, constructor or prototype", sameBytes, func(tr *trial) bool {
		return slices.ContainsFunc([]string{`"__proto__>`, `"constructor>`, `"prototype>`}, func(path string) bool {
			return strings.Contains(tr.Theirs[0], path)
		})
	}},
	{"a shared schema with > in a field", sameBytes | weRead, inValue(inColumn(sharesLooseField))},
	{"a null member named like its column, beside an object", sameBytes, flattensNullNamesake},
}

var bracketInKey = regexp.MustCompile(`(?m)^ *"([^"\\]|\\.)*\[([^"\\]|\\.)*"\[\d+\]: `)

func inValue(test func(any) bool) func(*trial) bool {
	return func(tr *trial) bool { return anywhere(tr.Input.(genericInput).value, test) }
}

// rowsOf returns the children of v if all are objects, and there are enough for a table.
func rowsOf(v any) []object {
	var rows []object
	for _, child := range children(v) {
		row, ok := child.(object)
		if !ok {
			return nil
		}
		rows = append(rows, row)
	}
	if _, keyed := v.(object); keyed && len(rows) < 2 {
		return nil
	}
	return rows
}

// fieldsOf returns the keys of the rows, in the order of their first use.
func fieldsOf(rows []object) []string {
	var fields []string
	for _, row := range rows {
		for _, m := range row {
			if !slices.Contains(fields, m.key) {
				fields = append(fields, m.key)
			}
		}
	}
	return fields
}

// inColumn reports whether a value is a table with a column that passes test. An absent cell is nil.
func inColumn(test func(name string, cells []any) bool) func(any) bool {
	return func(v any) bool {
		rows := rowsOf(v)
		return slices.ContainsFunc(fieldsOf(rows), func(name string) bool {
			cells := make([]any, len(rows))
			for i, row := range rows {
				cells[i] = row.get(name)
			}
			return test(name, cells)
		})
	}
}

func isLoose(name string) bool { return strings.Contains(name, ">") }

func isObject(v any) bool { _, ok := v.(object); return ok }

func isArray(v any) bool { _, ok := v.([]any); return ok }

func isNull(v any) bool { return v == nil }

// sharedFields returns the fields of the schema that the SDK shares in a column, if it does: the
// first cell and a later one hold tables, and all cells have the same fields, of scalars.
func sharedFields(cells []any) []string {
	fields, tables := fieldsOf(rowsOf(cells[0])), slices.DeleteFunc(cells, isNull)
	if len(tables) < 2 || slices.ContainsFunc(tables, func(table any) bool {
		nested := slices.ContainsFunc(children(table), func(row any) bool {
			return slices.ContainsFunc(children(row), isObject) || slices.ContainsFunc(children(row), isArray)
		})
		return nested || !isArray(table) || !slices.Equal(fieldsOf(rowsOf(table)), fields)
	}) {
		return nil
	}
	return fields
}

func sharesLooseField(_ string, cells []any) bool {
	return slices.ContainsFunc(sharedFields(cells), isLoose)
}

// flattensNullNamesake reports whether gcfgen flattened a column in which a null member has the
// column's name and stands beside an object.
func flattensNullNamesake(tr *trial) bool {
	return inValue(inColumn(func(name string, cells []any) bool {
		return anywhere(cells, func(v any) bool {
			o, _ := v.(object)
			return slices.ContainsFunc(o, func(m member) bool { return m.key == name && m.value == nil }) &&
				slices.ContainsFunc(children(o), isObject) && strings.Contains(tr.Ours[0], ">"+name+`"`)
		})
	}))(tr)
}

// corner returns a value on or next to an exemption that chance would seldom reach.
func (r random) corner() any {
	name := pick(r, "a", "b")
	return pick[any](r,
		[]any{object{{name, object{{pick(r, "a", "b"), nil}, {"c", object{{"d", r.scalar()}}}}}}},
		[]any{object{{pick(r, "__proto__", "constructor", "prototype", "valueOf"), object{{name, r.scalar()}}}}},
		object{{pick(r, "a[", "a]", "[1]"), []any{r.scalar()}}},
	)
}
