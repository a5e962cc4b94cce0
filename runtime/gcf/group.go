package gcf

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// GroupBy has [Marshal] cluster rows by the named column, whose value is then written once for each
// group. The value must be a slice of flat structs with a field tagged gcf:",key". Grouping changes
// the order of the rows, and needs a reader of GCF 3.6.
func GroupBy(column string) Option { return func(c *config.Config) { c.GroupBy = column } }

func marshalGrouped(v any, c *config.Config) ([]byte, error) {
	t := reflect.TypeOf(v)
	if t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == nil || t.Kind() != reflect.Slice {
		return nil, fault.AsError(fault.New(fault.UnsupportedType, "GroupBy needs a slice of rows, not %T", v))
	}
	_, row, err := walker.TableOf(t)
	by := slices.Index(row.Columns, c.GroupBy)
	switch {
	case err != nil:
		return nil, fault.AsError(err)
	case c.Layout.Spec35:
		return nil, fault.AsError(fault.New(fault.UnsupportedValue, "GCF 3.5 has no groups; drop GroupBy or Spec35"))
	case row.Key < 0:
		return nil, fault.AsError(fault.New(fault.UnsupportedType, `grouping reorders rows, so %v needs a field that identifies them; tag it gcf:",key"`, t.Elem()))
	case by < 0 || by == row.Key:
		return nil, fault.AsError(fault.New(fault.UnsupportedValue, "cannot group by %q; name one of the columns %q other than the key", c.GroupBy, row.Columns))
	}
	w := writer.New(c)
	defer writer.Release(w)
	walker.Encode(w, v)
	root, err := writer.Record(w)
	if err != nil {
		return nil, fault.AsError(err)
	}
	out, err := writer.Printer(w).Grouped(root, uint32(row.Key), uint32(by), c)
	return out, fault.AsError(err)
}
