package deltawire

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/printer"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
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

// KeyName returns the name of the identity column.
func (s *Schema) KeyName() string { return s.Columns[s.Key] }

// Check refuses, with the given code, names that the header or the hash could not tell from what
// stands around them.
func (s *Schema) Check(code string) *fault.Error {
	if !scalar.IsBareKey(s.KeyName()) {
		return fault.New(code, "the key %s must be named with letters, digits and underscores", fault.Excerpt(s.KeyName()))
	}
	if s.Name != "" && !scalar.IsBareKey(s.Name) {
		return fault.New(code, "the table %s must be named with letters, digits and underscores", fault.Excerpt(s.Name))
	}
	for _, name := range s.Columns {
		if names.HasSeparator(name) || strings.ContainsAny(name, "\t\n") {
			return fault.New(code, "the column %s must be named without >, tabs and line feeds", fault.Excerpt(name))
		}
	}
	return nil
}

// Set is a table of flat rows with an identity column. Once sealed it never changes.
type Set struct {
	Schema
	// Tool is written in the header of the full payload, unless it is empty.
	Tool string

	rows record.Level // only their cells: all rows are equally wide, so nodes would waste memory
	root string
}

// Add appends a row of canonical tokens, one for each column. It keeps no reference to them.
func (s *Set) Add(cells []string) {
	for _, token := range cells {
		s.rows.AddCell(token)
	}
}

// Len returns the number of rows. A nil Set has none.
func (s *Set) Len() int {
	if s == nil || len(s.rows.Cells) == 0 {
		return 0
	}
	return (len(s.rows.Cells) - 1) / len(s.Columns)
}

// Root returns the pack root of a sealed set. A nil Set has none.
func (s *Set) Root() string {
	if s == nil {
		return ""
	}
	return s.root
}

// node says where the cells of a row are.
func (s *Set) node(row int) record.Node {
	return record.Node{First: uint32(record.Root + row*len(s.Columns)), Count: uint32(len(s.Columns))}
}

func (s *Set) cell(row, column int) string { return s.rows.Token(s.node(row).First + uint32(column)) }
func (s *Set) key(row int) string          { return s.cell(row, s.Key) }
func (s *Set) cells(row int) []byte        { return s.rows.Span(s.node(row).First, s.node(row+1).First) }

// copyRow appends the given columns of a row of another set.
func (s *Set) copyRow(from *Set, row int, columns []int) {
	for _, column := range columns {
		s.rows.AddCell(from.cell(row, column))
	}
}

// allColumns returns the indexes of the columns, in order.
func (s *Set) allColumns() []int { return count(len(s.Columns)) }

// index numbers the distinct keys, so if all are distinct it finds each one's row.
func (s *Set) index() *names.Index {
	keys := new(names.Index)
	keys.Reserve(s.Len())
	for row := range s.Len() {
		keys.Add(s.key(row))
	}
	return keys
}

// Seal computes the root. A set in which two rows have one key has none, and is refused with
// fault.DuplicateKey.
func (s *Set) Seal() *fault.Error {
	if len(s.rows.Buf) >= math.MaxInt32 {
		return fault.New(fault.LimitExceeded, "a keyed set must be smaller than 2 GiB")
	}
	if len(s.index().Names()) < s.Len() {
		return fault.New(fault.DuplicateKey, "two rows have the same %s", s.KeyName())
	}
	columns, width := s.allColumns(), len("R\n")
	slices.SortFunc(columns, func(a, b int) int { return strings.Compare(s.Columns[a], s.Columns[b]) })
	for _, name := range s.Columns {
		width += len(name) + len("\t\"\"")
	}
	text := make([]byte, 0, len(s.rows.Buf)+width*s.Len())
	for row := range s.Len() {
		text = append(text, 'R')
		for _, column := range columns {
			text = appendField(text, s.Columns[column])
			text = appendHashed(append(text, '\t'), s.cell(row, column))
		}
		text = append(text, '\n')
	}
	s.root = rootOf(text, s.Len(), nil)
	return nil
}

// full returns the full payload of a sealed set.
func (s *Set) full() []byte {
	dst := header.AppendField(header.AppendStart(nil, header.Generic, s.Tool), " pack_root=", s.root)
	return s.appendTable(append(header.AppendField(dst, " key=", s.KeyName()), '\n'), s.Name, s.Key)
}

// appendTable appends the rows under the given name. The column at key, unless that is negative,
// is marked as the identity.
func (s *Set) appendTable(dst []byte, name string, key int) []byte {
	dst = printer.AppendHeader(dst, name, s.Len(), new(plan.Declared(s.Columns, key)), scalar.Generic)
	dst = slices.Grow(dst, len(s.rows.Buf))
	for row := range s.Len() {
		dst = append(dst, s.cells(row)...)
		dst[len(dst)-1] = '\n'
	}
	return dst
}

func (s *Set) unchanged() []byte {
	return unchangedPayload(header.Generic, "", s.root, "count", s.Len())
}

// sameSchema compares what the root of an empty set does not show, nor any root the order of.
func (s *Set) sameSchema(o *Set) bool { return s.Key == o.Key && slices.Equal(s.Columns, o.Columns) }

// alike also compares the order of the rows. The format gives it no meaning, but a slice has one.
func (s *Set) alike(other version) bool {
	o, ok := other.(*Set)
	return ok && s.sameSchema(o) && bytes.Equal(s.rows.Buf, o.rows.Buf)
}
