package deltawire

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// readSet reads a full payload, which is one table with or without a name, and computes its root.
func readSet(p *parser.Parser, v *parser.Value) (*set, *fault.Error) {
	if columns, _ := p.Declared(v); columns == nil && v.Kind == parser.Object && len(p.Members(v)) == 1 {
		v = &p.Members(v)[0]
	}
	s, err := readTable(p, v, fault.WrongPayload)
	if err == nil {
		err = s.computeRoot()
	}
	return s, err
}

// apply returns the set that a parsed delta makes of s, with its root.
func (s *set) apply(p *parser.Parser, root *parser.Value) (state, *fault.Error) {
	if columns, _ := p.Declared(root); columns != nil || root.Kind != parser.Object || p.Header.Value("key") == "" {
		return state{}, p.Locate(fault.New(fault.MalformedDelta, "a delta has key= in its header, and then named sections"), root)
	}
	var c Changes[[]string]
	sections, sound := map[string]*[][]string{added: &c.Added, changed: &c.Changed, removed: &c.Removed}, p.Header.Value("key") == s.Schema.keyName()
	for i, name := range p.Names(root) {
		v := &p.Members(root)[i]
		table, err := readTable(p, v, fault.MalformedDelta)
		switch {
		case err != nil:
			return state{}, fault.InField(err, name)
		case sections[name] == nil:
			return state{}, p.Locate(fault.New(fault.MalformedDelta, "%s is not a section of a delta: added, changed or removed", fault.Excerpt(name)), v)
		}
		*sections[name] = table.rows
		sound = sound && (name == removed && len(table.Schema.Columns) == 1 || name != removed && s.Schema.sameColumns(table.Schema))
	}
	if !sound {
		return state{}, invalid("the delta's key or columns are not those of its base")
	}
	// A removed row is only its key. Unlike a symbol, it cannot be added again.
	keyOf := func(row []string) string { return row[min(s.Schema.Key, len(row)-1)] }
	rows, sound := c.apply(s.rows, keyOf)
	if !sound || new(names.Index).Repeat(each(slices.Concat(c.Added, c.Changed, c.Removed), keyOf)) >= 0 {
		return state{}, invalid(contradiction)
	}
	next := &set{Schema: s.Schema, rows: rows}
	err := next.computeRoot()
	return state{root: next.Root, set: next}, err
}

// readTable copies a table whose identity is the header's key. code is for a value that is not one. It sorts
// the columns, since each section of a delta may have them in another order.
func readTable(p *parser.Parser, v *parser.Value, code string) (*set, *fault.Error) {
	columns, key := p.Declared(v)
	if key < 0 || columns[key] != p.Header.Value("key") {
		return nil, p.Locate(fault.New(code, "one table is expected here, with @ before the column that key= names"), v)
	}
	sorted := slices.Sorted(slices.Values(each(columns, strings.Clone))) // copies, so that the payload can be freed
	s := &set{Schema: schema{Columns: sorted, Key: slices.Index(sorted, columns[key])}}
	if err := s.Schema.check(); err != nil {
		return nil, p.Locate(err, v)
	}
	for i, row := range p.Members(v) {
		// The hash has no form for an absent cell, so that counts as null.
		tokens := slices.Repeat([]string{scalar.Null}, len(sorted))
		if v.Kind == parser.Object {
			// In the form "[N:]" the key is not a member of its row, but the row's name (spec 10a.7).
			tokens[s.Schema.Key] = string(scalar.AppendString(nil, p.Names(v)[i], scalar.Generic))
		}
		for j, cell := range p.Members(&row) {
			at, declared := slices.BinarySearch(sorted, p.Names(&row)[j])
			if !declared || cell.Kind == parser.Object || cell.Kind == parser.Array {
				return nil, p.Locate(fault.New(fault.UnsupportedValue, "a pack root is defined only for scalars in the declared columns"), &row)
			}
			if cell.Kind != parser.Absent && cell.Kind != parser.Null {
				token, err := p.AppendCanonical(nil, &cell)
				if err != nil {
					return nil, fault.InElement(fault.InField(err, sorted[at]), i)
				}
				tokens[at] = memory.String(token)
			}
		}
		s.rows = append(s.rows, tokens)
	}
	return s, nil
}
