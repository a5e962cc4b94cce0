package gcf

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// streamColumns returns the columns of a stream of t and their positions in a row, or nil if a member
// that the options select may be nested where no cell can hold that.
func streamColumns(t reflect.Type, c *config.Config) (columns []string, fields []uint32, _ *fault.Error) {
	row := govalue.FormOf(t)
	wild := slices.ContainsFunc(slices.Concat(c.Selection.Fields...), func(path string) bool { return strings.Contains(path, "*") })
	// Only a value can tell the names in a map, or what a wildcard finds in a nested member.
	if row.BadTags != nil || row.Names == nil || row.Open || wild && row.NotFlat != nil {
		return nil, nil, row.BadTags
	}
	sample := *c
	sample.Selection.DropEmpty = false
	w := record.New(&sample)
	defer record.Release(w)
	writeSampleRow(w, row)
	root, release, err := record.Narrowed(w)
	defer release()
	if err != nil {
		return nil, nil, err
	}
	for field, cell := range root.Down.Cells[root.Down.Nodes[0].First:] {
		switch {
		case cell.Ref == record.Omitted:
		case !row.Flat[field] && !c.Layout.IsDense():
			return nil, nil, nil
		default:
			columns, fields = append(columns, row.Names[field]), append(fields, uint32(field))
		}
	}
	switch {
	case len(columns) == 0:
		err = fault.New(fault.UnsupportedValue, "the options leave no field of %v to write", t)
	case len(columns) > c.MaxColumns:
		err = c.ColumnsError()
	}
	return columns, fields, err
}

// writeSampleRow writes a row to try the paths on. A nested member is null there, which any path may lead into.
func writeSampleRow(w *record.Writer, row govalue.Form) {
	w.Object(&names.Shape{Names: row.Names}) // the root opens under any limit
	for _, flat := range row.Flat {
		if flat {
			w.Int(0)
		} else {
			w.Null()
		}
	}
	w.End()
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
	form, first := govalue.FormOf(t), !seen[t]
	seen[t] = true
	return form.Open || first && slices.ContainsFunc(form.Types, func(inner reflect.Type) bool { return namesVary(inner, seen) })
}
