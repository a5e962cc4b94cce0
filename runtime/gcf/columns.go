package gcf

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// streamColumns returns the columns of a stream of t and their positions in a row, or nil if a member
// that the options select may be nested where no cell can hold that.
func streamColumns(t reflect.Type, c *config.Config) (columns []string, fields []uint32, _ *fault.Error) {
	members, err := govalue.RowMembers(t)
	if err != nil || members == nil {
		return nil, nil, err
	}
	wild := slices.ContainsFunc(slices.Concat(c.Selection.Fields...), func(path string) bool { return strings.Contains(path, "*") })
	if wild && slices.ContainsFunc(members, func(m govalue.RowMember) bool { return !m.Flat }) {
		return nil, nil, nil // only a value can tell what a wildcard finds in a nested member
	}
	fields, err = selectedFields(members, *c)
	switch {
	case err != nil:
		return nil, nil, err
	case len(fields) == 0:
		return nil, nil, fault.New(fault.UnsupportedValue, "the options leave no field of %v to write", t)
	}
	for _, field := range fields {
		if !members[field].Flat && !c.Layout.IsDense() {
			return nil, nil, nil
		}
		columns = append(columns, members[field].Name)
	}
	if len(columns) > c.MaxColumns {
		return nil, nil, c.ColumnsError()
	}
	return columns, fields, nil
}

// selectedFields tries the paths on a sample row. A nested member is null there, which any path may lead into.
func selectedFields(members []govalue.RowMember, c config.Config) (fields []uint32, _ *fault.Error) {
	c.Selection.DropEmpty = false
	var shape names.Shape
	for _, m := range members {
		shape.Names = append(shape.Names, m.Name)
	}
	w := writer.New(&c)
	defer writer.Release(w)
	if w.Object(&shape) {
		for _, m := range members {
			if m.Flat {
				w.Int(0)
			} else {
				w.Null()
			}
		}
		w.End()
	}
	root, release, err := writer.Narrowed(w)
	defer release()
	if err != nil {
		return nil, err
	}
	for field, cell := range root.Down.Cells[root.Down.Nodes[0].First:] {
		if cell.Ref != record.Omitted {
			fields = append(fields, uint32(field))
		}
	}
	return fields, nil
}

// withoutInRows makes the paths of Without that start at the table's name hold for its rows as well.
// Unlike one of Fields, such a path would otherwise fail without a word.
func withoutInRows(c *config.Config, name string) {
	for _, path := range c.Selection.Without {
		if rest, ok := strings.CutPrefix(path, name+"."); ok && name != "" {
			c.Selection.Without = append(c.Selection.Without, rest)
		}
	}
}

// namesVary reports whether two values of a type may have different member names at one place.
func namesVary(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || t == reflect.TypeFor[time.Time]() {
		return false
	}
	seen[t] = true
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
		return true
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return namesVary(t.Elem(), seen)
	case reflect.Struct:
		return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.IsExported() && namesVary(f.Type, seen) })
	default:
		return t.Kind() == reflect.Map || t.Kind() == reflect.Interface
	}
}
