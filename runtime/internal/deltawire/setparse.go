package deltawire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// withDocument parses a generic payload and calls read with its root value.
func withDocument(in *source.Text, c *config.Config, read func(*parser.Parser, *parser.Value) *fault.Error) *fault.Error {
	var failure *fault.Error
	err := codec.DecodeText(in, c, func(r *reader.Reader) { failure = read(reader.Parser(r), reader.Peek(r)) })
	return cmp.Or(err, failure)
}

// parseSet reads and seals a full payload: one table, with or without a name. It does not compare roots.
func parseSet(in *source.Text, c *config.Config) (s *Set, _ *fault.Error) {
	err := withDocument(in, c, func(p *parser.Parser, v *parser.Value) (err *fault.Error) {
		if columns, _ := p.Declared(v); columns == nil && v.Kind == parser.Object && len(p.Members(v)) == 1 {
			v = &p.Members(v)[0]
		}
		s, err = readTable(p, v, fault.WrongPayload)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, s.Seal()
}

// ParseSetDelta reads a delta in the generic profile.
func ParseSetDelta(in *source.Text, c *config.Config) (*SetDelta, *fault.Error) {
	h, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	d := &SetDelta{Header: h, Key: in.Header.Value("key")}
	return d, withDocument(in, c, func(p *parser.Parser, root *parser.Value) *fault.Error {
		if columns, _ := p.Declared(root); columns != nil || root.Kind != parser.Object || d.Key == "" {
			return in.Locate(fault.New(fault.MalformedDelta, "a delta has key= in its header, and then named sections"), 0)
		}
		sections := map[string]**Set{added: &d.Added, changed: &d.Changed, removed: &d.Removed}
		for i, name := range p.NameLists[root.N] {
			v, section := &p.Members(root)[i], sections[name]
			if section == nil {
				return p.Locate(fault.New(fault.MalformedDelta, "%s is not a section of a delta: added, changed or removed", fault.Excerpt(name)), v)
			}
			*section, err = readTable(p, v, fault.MalformedDelta)
			if err != nil {
				return fault.InField(err, name)
			}
		}
		return nil
	})
}

// readTable copies a table whose identity is the header's key. code is for a value that is not one.
func readTable(p *parser.Parser, v *parser.Value, code string) (*Set, *fault.Error) {
	columns, key := p.Declared(v)
	if key < 0 || columns[key] != p.Header.Value("key") {
		return nil, p.Locate(fault.New(code, "one table is expected here, with @ before the column that key= names"), v)
	}
	for i, name := range columns {
		// A copy, so that the payload can be freed.
		columns[i] = strings.Clone(name)
	}
	s := &Set{Schema: Schema{Columns: columns, Key: key}}
	if err := s.Check(fault.InvalidFieldName); err != nil {
		return nil, p.Locate(err, v)
	}
	// In the form "[N:]" the key is not a member of its row, but the row's name (spec 10a.7).
	keyed := v.Kind == parser.Object
	if keyed {
		columns = columns[1:]
	}
	rows := p.Members(v)
	s.rows.Grow(len(rows)*len(s.Columns), 0)
	for i := range rows {
		if keyed {
			s.rows.Buf = scalar.AppendString(s.rows.Buf, p.NameLists[v.N][i], scalar.Generic)
			s.rows.EndCell()
		}
		if err := s.readRow(p, &rows[i], columns); err != nil {
			return nil, fault.InElement(err, i)
		}
	}
	return s, nil
}

func (s *Set) readRow(p *parser.Parser, row *parser.Value, columns []string) (err *fault.Error) {
	if !slices.Equal(p.NameLists[row.N], columns) {
		return p.Locate(fault.New(fault.UnsupportedValue, "a row of a keyed set has only the declared columns"), row)
	}
	cells := p.Members(row)
	for i := range cells {
		switch cell := &cells[i]; cell.Kind {
		case parser.Absent, parser.Null:
			// The hash has no form for an absent cell.
			s.rows.Buf = append(s.rows.Buf, scalar.Null...)
		case parser.Object, parser.Array:
			err = p.Locate(fault.New(fault.UnsupportedValue, "a pack root is defined only for scalars, not for an object or an array"), cell)
		default:
			s.rows.Buf, err = p.AppendCanonical(s.rows.Buf, cell)
		}
		if err != nil {
			return fault.InField(err, columns[i])
		}
		s.rows.EndCell()
	}
	return nil
}
