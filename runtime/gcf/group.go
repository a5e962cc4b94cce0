package gcf

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// GroupBy has [Marshal] cluster rows by the named column, whose value is then written once for each
// group. The rows are a slice of flat structs with a field tagged gcf:",key": the value itself, or each
// such slice with that column in the structs and maps that wrap it. Grouping changes the order of the
// rows, moves their list to the end of its wrapper, and needs a reader of GCF 3.6.
//
// Members are selected and rows are cut before they are grouped. If that takes the key or the column from
// a row, the payload has no groups. [References] has no effect beyond [Dense].
func GroupBy(column string) Option { return func(c *config.Config) { c.GroupBy = column } }

func marshalGrouped(v any, c *config.Config) ([]byte, error) {
	w := record.New(c)
	govalue.Encode(w, v)
	root, err := record.Record(w)
	var lists *record.Grouping
	if err == nil {
		lists, err = groupingOf(v, c)
	}
	reduced := c.Narrow != nil || c.Fit != nil
	if err == nil && reduced {
		// Rows that cannot be grouped are an error whichever of them are sent.
		err = lists.Check(root, record.Root)
	}
	if err != nil {
		record.Release(w)
		return nil, fault.AsError(err)
	}
	c.Print = record.Printing(func(dst []byte, head string, root *record.Level, c *config.Config) ([]byte, *fault.Error) {
		out, err := record.PrinterOf(w).Grouped(dst, head, root, lists, c)
		if err != nil && reduced {
			return record.PrinterOf(w).Payload(dst, head, root, c)
		}
		return out, err
	})
	return w.Finish(nil)
}

// groupingOf finds the lists of v that can be grouped. If there is none, it says what is wrong with the likeliest.
func groupingOf(v any, c *config.Config) (*record.Grouping, *fault.Error) {
	switch g, err := govalue.GraphOf(v, c); {
	case err != nil:
		return nil, err
	case g != nil:
		graphwire.Release(g)
		return nil, fault.New(fault.UnsupportedType, "GroupBy needs a slice of rows, and %T is a graph", v)
	case c.Spec35:
		return nil, fault.New(fault.UnsupportedValue, "GCF 3.5 has no groups; drop GroupBy or Spec35")
	}
	var lists *record.Grouping
	var refusal *fault.Error
	govalue.VisitLists(v, func(path []string, elem reflect.Type) {
		row := govalue.FormOf(elem)
		hasColumn, err := slices.Contains(row.Names, c.GroupBy), row.NotFlat
		switch {
		case err != nil:
		case row.Key == "":
			err = fault.New(fault.UnsupportedType, `grouping reorders rows, so %v needs a field that identifies them; tag it gcf:",key"`, elem)
		case !hasColumn || c.GroupBy == row.Key:
			err = fault.New(fault.UnsupportedValue, "cannot group by %q; name one of the columns %q other than the key", c.GroupBy, row.Names)
		default:
			lists = cmp.Or(lists, new(record.Grouping))
			lists.Add(path, row.Key, c.GroupBy)
		}
		// Rows with the column or with a key are likelier to be meant than others.
		if refusal == nil || hasColumn || row.Key != "" {
			refusal = err
		}
	})
	if lists != nil {
		return lists, nil
	}
	return nil, cmp.Or(refusal, fault.New(fault.UnsupportedType, "GroupBy needs a slice of rows, or a struct or a map that holds one, not %T", v))
}
