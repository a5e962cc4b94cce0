package deltawire

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Schema is what the rows of a keyed set have in common.
type Schema struct {
	// Name is the table's. It is empty if the table is the root.
	Name    string
	Columns []string
	// Key is the index of the identity column.
	Key int
}

func (s *Schema) keyName() string { return s.Columns[s.Key] }

// Check refuses names that the header or the hash could not tell from what stands around them.
func (s *Schema) Check() *fault.Error {
	if !scalar.IsBareKey(s.keyName()) || s.Name != "" && !scalar.IsBareKey(s.Name) {
		return fault.New(fault.InvalidFieldName, "the key %s and its table must be named with letters, digits and underscores", fault.Excerpt(s.keyName()))
	}
	for _, name := range s.Columns {
		if names.HasSeparator(name) || strings.ContainsAny(name, "\t\n") {
			return fault.New(fault.InvalidFieldName, "the column %s must be named without >, tabs and line feeds", fault.Excerpt(name))
		}
	}
	return nil
}

// set is a table of flat rows with an identity column. Once it has its root it never changes.
type set struct {
	Schema
	rows [][]string // a canonical token for each column
	root string
}

// recordedSet returns the table in a record, whose tokens it shares, or nil if some row is not flat.
func recordedSet(schema Schema, top *record.Level) *set {
	s, list := &set{Schema: schema}, top.Down
	if schema.Name != "" && list != nil {
		list = list.Down
	}
	// The rows are all that the level of the list holds.
	for i := record.Root; list != nil && i < len(list.Cells); i++ {
		row, err := list.FlatRow(uint32(i))
		if err != nil {
			return nil
		}
		tokens := make([]string, row.Count)
		for field := range row.Count {
			tokens[field] = list.Down.Token(row.First + field)
		}
		s.rows = append(s.rows, tokens)
	}
	return s
}

func (s *set) keyOf(row []string) string { return row[s.Key] }

func (s *set) fingerprint(row []string) fingerprint {
	return fingerprint{name: row[s.Key], content: strings.Join(row, "|")}
}

// computeRoot reports false if two rows have one key, since such a set has no root.
func (s *set) computeRoot() bool {
	if new(names.Index).Repeat(each(s.rows, s.keyOf)) >= 0 {
		return false
	}
	order := sortedOrder(s.Columns)
	s.root = specRoot(each(s.rows, func(row []string) []string {
		fields := append(make([]string, 0, 1+2*len(row)), "R")
		for _, column := range order {
			fields = append(fields, s.Columns[column], hashedForm(row[column]))
		}
		return fields
	}))
	return true
}

// sortedOrder returns the indexes of the columns by their names: [1, 0] for name, id.
func sortedOrder(columns []string) []int {
	order := make([]int, len(columns))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(columns[a], columns[b]) })
	return order
}

// appendTable appends rows under a header. A negative Key marks no column as the identity.
func appendTable(dst []byte, s Schema, rows [][]string) []byte {
	dst = record.AppendHeader(dst, s.Name, len(rows), s.Columns, s.Key, scalar.Generic)
	for _, row := range rows {
		dst = appendLine(dst, row, '|')
	}
	return dst
}

// sameColumns compares what the root of an empty set does not show, nor any root the order of.
func (s *set) sameColumns(o *set) bool { return s.Key == o.Key && slices.Equal(s.Columns, o.Columns) }

// sameAs also compares the order of the rows. The format gives it no meaning, but a slice has one.
func (s *set) sameAs(other version) bool {
	o, ok := other.(*set)
	return ok && s.sameColumns(o) && slices.EqualFunc(s.rows, o.rows, slices.Equal)
}

// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
func (s *set) deltaFrom(from version) []byte {
	base, ok := from.(*set)
	if !ok || !s.sameColumns(base) {
		return nil
	}
	c := compare(each(base.rows, s.fingerprint), s.rows, s.fingerprint)
	if !slices.IsSorted(c.positions) {
		return nil // a reader leaves its rows in place, and puts added ones last
	}
	// The official encoders sort these two sections by the hashed form of their keys.
	byKey := func(a, b string) int { return strings.Compare(hashedForm(a), hashedForm(b)) }
	slices.SortFunc(c.changed, func(a, b []string) int { return byKey(a[s.Key], b[s.Key]) })
	slices.SortFunc(c.removed, byKey)

	dst := append(header.AppendField(deltaHeader(header.Generic, "", base.root, s.root), " key=", s.keyName()), '\n')
	section := func(schema Schema, rows [][]string) {
		if len(rows) > 0 {
			dst = appendTable(dst, schema, rows)
		}
	}
	section(Schema{added, s.Columns, s.Key}, c.added)
	section(Schema{changed, s.Columns, s.Key}, c.changed)
	section(Schema{removed, []string{s.keyName()}, 0}, slices.Collect(slices.Chunk(c.removed, 1)))
	return dst
}
