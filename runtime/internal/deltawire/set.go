package deltawire

import (
	"slices"
	"sort"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// schema is what the rows of a keyed set have in common.
// It is stored, so its exported fields and their order must not change.
type schema struct {
	Columns []string
	Key     int    // the index of the identity column
	name    string // of the table; empty if that is the root
}

func (s *schema) keyName() string { return s.Columns[s.Key] }

// check refuses names that the header or the hash could not tell from what stands around them.
func (s *schema) check() *fault.Error {
	if !scalar.IsBareKey(s.keyName()) || s.name != "" && !scalar.IsBareKey(s.name) {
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
// It is stored, so its exported fields and their order must not change.
type set struct {
	Root   string
	Schema schema
	// A producer stores the tokens as a record has them: one text with a bar after each, and then 0 and the
	// offset after each bar. The rows 1|a and 2|bc are "1|a|2|bc|" and 0, 2, 4, 6, 9.
	Text string
	Ends []uint32

	rows [][]string // a canonical token for each column
}

// recordedSet returns the table in a record, whose tokens it shares, or nil if some row is not flat.
func recordedSet(columns schema, top *record.Level) *set {
	s, list := &set{Schema: columns, Ends: []uint32{0}}, top.Down
	if columns.name != "" && list != nil {
		list = list.Down
	}
	// The rows are all that the level of the list holds, and their cells all that the next one does.
	for i := record.Root; list != nil && i < len(list.Cells); i++ {
		if _, err := list.FlatRow(uint32(i)); err != nil {
			return nil
		}
	}
	if list != nil && len(list.Cells) > record.Root {
		s.Text, s.Ends = memory.String(list.Down.Buf), each(list.Down.Cells, func(c record.Cell) uint32 { return c.End })
	}
	s.rows = s.storedRows()
	return s
}

func (s *set) storedRows() [][]string {
	tokens := make([]string, len(s.Ends)-1)
	for i := range tokens {
		tokens[i] = s.Text[s.Ends[i] : s.Ends[i+1]-1]
	}
	return slices.AppendSeq(make([][]string, 0, len(tokens)/len(s.Schema.Columns)), slices.Chunk(tokens, len(s.Schema.Columns)))
}

func (s *schema) keyOf(row []string) string { return row[s.Key] }

// computeRoot fails if two rows have one key, since such a set has no root.
func (s *set) computeRoot() *fault.Error {
	if new(names.Index).Repeat(each(s.rows, s.Schema.keyOf)) >= 0 {
		return fault.New(fault.DuplicateKey, "two rows have the same %s", s.Schema.keyName())
	}
	sorted := slices.Sorted(slices.Values(s.Schema.Columns))
	places := each(s.Schema.Columns, func(name string) int { return sort.SearchStrings(sorted, name) })
	s.Root = specRoot(hashedLines{'R', sorted, each(s.rows, func(row []string) []string {
		fields := make([]string, len(row))
		for i, token := range row {
			fields[places[i]] = hashedForm(token)
		}
		return fields
	})})
	return nil
}

// appendTable appends rows under a header. A negative Key marks no column as the identity.
func (s *schema) appendTable(dst []byte, rows [][]string) []byte {
	dst = record.AppendHeader(dst, s.name, len(rows), s.Columns, s.Key, scalar.Generic)
	for _, row := range rows {
		dst = appendLine(dst, row, '|')
	}
	return dst
}

// sameColumns compares what the root of an empty set does not show, nor any root the order of.
func (s *schema) sameColumns(o schema) bool {
	return s.Key == o.Key && slices.Equal(s.Columns, o.Columns)
}

// sameAs also compares the order of the rows. The format gives it no meaning, but a slice has one.
func (s *set) sameAs(base *set) bool { return s.Schema.sameColumns(base.Schema) && s.Text == base.Text }

// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
func (s *set) deltaFrom(base *set) []byte {
	columns, key := s.Schema.Columns, s.Schema.Key
	if !s.Schema.sameColumns(base.Schema) {
		return nil
	}
	c, positions := compare(base.storedRows(), s.rows, s.Schema.keyOf, slices.Equal)
	if !slices.IsSorted(positions) {
		return nil // a reader leaves its rows in place, and puts added ones last
	}
	// The official encoders sort these two sections by the hashed form of their keys.
	byKey := func(a, b []string) int { return strings.Compare(hashedForm(a[key]), hashedForm(b[key])) }
	slices.SortFunc(c.Changed, byKey)
	slices.SortFunc(c.Removed, byKey)

	dst := append(header.AppendField(deltaHeader(header.Generic, "", base.Root, s.Root), " key=", columns[key]), '\n')
	section := func(table schema, rows [][]string) {
		if len(rows) > 0 {
			dst = table.appendTable(dst, rows)
		}
	}
	section(schema{columns, key, added}, c.Added)
	section(schema{columns, key, changed}, c.Changed)
	section(schema{columns[key : key+1], 0, removed}, each(c.Removed, func(row []string) []string { return row[key : key+1] }))
	return dst
}
