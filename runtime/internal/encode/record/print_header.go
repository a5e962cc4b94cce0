package record

import (
	"math"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Deferred is the count of a stream, whose rows are not known yet.
const Deferred = -1

// AppendHeader appends the line that starts a table whose columns are fixed before its rows are known, as those
// of a stream and a keyed set are. An empty name makes it the root, and without fields it starts expanded
// items (spec 8.3). The field at key, unless that is negative, is the identity.
func AppendHeader(dst []byte, name string, count int, fields []string, key int, in scalar.Context) []byte {
	var label []byte
	if name != "" {
		label = scalar.AppendKey(nil, name, in)
	}
	dst = appendHeading(dst, label, inRoot)
	if fields == nil {
		return appendCountLine(dst, count)
	}
	t, shape := table{columns: make([]column, len(fields))}, names.Spell(&names.Shape{Names: fields})
	for i := range fields {
		t.columns[i] = column{shape: shape, field: uint32(i), identity: i == key}
	}
	p := Printer{watch: math.MaxInt, in: in}
	return p.appendHeader(dst, count, &t, false)
}

// appendHeader writes the header of a table from its count on.
func (p *Printer) appendHeader(out []byte, count int, t *table, keyed bool) []byte {
	out = appendCount(out, count)
	if keyed {
		taken := make([]string, 0, 4) // the names that could be the label
		for i := range t.columns {
			if name := t.columns[i].name(); strings.HasSuffix(name, names.KeyLabel(nil)) {
				taken = append(taken, name)
			}
		}
		out = append(append(append(out, ":]{"...), names.KeyLabel(taken)...), ',')
	} else {
		out = append(out, "]{"...)
	}
	return append(endDeclaration(p.appendColumns(out, t.level, t.columns)), '\n')
}

// appendColumns declares the fields of the objects that p.path leads to, whose cells are in l.
func (p *Printer) appendColumns(out []byte, l *Level, columns []column) []byte {
	start := len(p.path)
	for i := 0; i < len(columns) && p.err == nil; i++ {
		c := &columns[i]
		switch key := memory.String(keyIn(c.label(), p.in)); {
		case c.role == paths:
			p.path = names.AppendStep(p.path[:0], memory.String(p.path), key, p.in)
			out, p.path = p.appendColumns(out, l.Down, c.inner), p.path[:start]
			continue
		case start > 0:
			out = append(append(memory.Append(p.watched(out), p.path), names.Step(key, p.in)...), names.PathEnd(p.in)...)
		case c.identity:
			out = append(append(out, '@'), key...)
		default:
			out = append(p.watched(out), key...)
		}
		if c.role == constant && l.Cells[c.first].IsContainer() {
			out = p.appendCell(append(out, '='), l, c.first, p.in)
		} else if c.role == constant {
			out = scalar.AppendConstant(append(out, '='), l.Token(c.first), p.in)
		}
		out = append(out, ',')
	}
	return out
}
