package deltawire

import (
	"math"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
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

	text []byte   // the rows, as they are written
	ends []uint32 // for each cell, the offset after its delimiter
	root string
}

// Add appends a row of canonical tokens, one for each column. It keeps no reference to them.
func (s *Set) Add(cells []string) {
	for _, token := range cells {
		s.text = append(s.text, token...)
		s.endCell()
	}
	s.endRow()
}

// endCell closes the cell whose token has just been appended to text.
func (s *Set) endCell() {
	s.text = append(s.text, '|')
	s.ends = append(s.ends, uint32(len(s.text)))
}

func (s *Set) endRow() { s.text[len(s.text)-1] = '\n' }

// Len returns the number of rows. A nil Set has none.
func (s *Set) Len() int {
	if s == nil {
		return 0
	}
	return len(s.ends) / len(s.Columns)
}

// Root returns the pack root of a sealed set. A nil Set has none.
func (s *Set) Root() string {
	if s == nil {
		return ""
	}
	return s.root
}

// span returns n cells from the given one on, without the last delimiter.
func (s *Set) span(first, n int) string {
	var start uint32
	if first > 0 {
		start = s.ends[first-1]
	}
	return rawmem.String(s.text[start : s.ends[first+n-1]-1])
}

func (s *Set) cell(row, column int) string { return s.span(row*len(s.Columns)+column, 1) }
func (s *Set) key(row int) string          { return s.cell(row, s.Key) }
func (s *Set) line(row int) string         { return s.span(row*len(s.Columns), len(s.Columns)) }

// copyRow appends the given columns of a row of another set.
func (s *Set) copyRow(from *Set, row int, columns []int) {
	for _, column := range columns {
		s.text = append(s.text, from.cell(row, column)...)
		s.endCell()
	}
	s.endRow()
}

// allColumns returns the indexes of the columns, in order.
func (s *Set) allColumns() []int {
	columns := make([]int, len(s.Columns))
	for i := range columns {
		columns[i] = i
	}
	return columns
}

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
	if len(s.text) >= math.MaxInt32 {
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
	r := records{text: make([]byte, 0, len(s.text)+width*s.Len()), ends: make([]int, 0, s.Len())}
	for row := range s.Len() {
		r.text = append(r.text, 'R')
		for _, column := range columns {
			r.field(s.Columns[column])
			r.text = appendHashed(append(r.text, '\t'), s.cell(row, column))
		}
		r.end()
	}
	s.root = rootOf(&r, nil)
	return nil
}

// usualHeader is room for the first two lines of most payloads.
const usualHeader = 256

// full returns the full payload of a sealed set.
func (s *Set) full() []byte {
	dst := appendStart(make([]byte, 0, usualHeader+len(s.text)), header.Generic, s.Tool)
	dst = appendField(appendField(dst, "pack_root", s.root), "key", s.KeyName())
	return s.appendTable(append(dst, '\n'), s.Name)
}

// plain returns the rows as a payload from outside the protocol, in a table of the given name.
func (s *Set) plain(name string) []byte {
	dst := append(make([]byte, 0, usualHeader+len(s.text)), header.GenericLine...)
	return append(writer.AppendTableHeader(dst, name, s.Len(), s.Columns, -1), s.text...)
}

func (s *Set) appendTable(dst []byte, name string) []byte {
	return append(writer.AppendTableHeader(dst, name, s.Len(), s.Columns, s.Key), s.text...)
}

func (s *Set) size() int { return cap(s.text) + 4*cap(s.ends) }

func (s *Set) unchanged() []byte {
	return appendUnchanged(nil, header.Generic, "", s.root, "count", s.Len())
}

// alike compares schemas, which the root of an empty set does not show, nor any root their order.
func (s *Set) alike(other version) bool {
	o, ok := other.(*Set)
	return ok && s.Key == o.Key && slices.Equal(s.Columns, o.Columns)
}
