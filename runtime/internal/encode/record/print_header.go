package record

import (
	"math"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Deferred is the count of a table whose rows are not known yet.
const Deferred = -1

// AppendHeader appends the line that starts the table t. An empty name makes it the root.
func AppendHeader(dst []byte, name string, count int, t *Table, in scalar.Context) []byte {
	p := Printer{watch: math.MaxInt, in: in}
	return p.appendHeader(appendName(dst, name, in), count, t, false)
}

func appendName(out []byte, name string, in scalar.Context) []byte {
	out = append(out, "## "...)
	if name != "" {
		out = append(scalar.AppendKey(out, name, in), ' ')
	}
	return out
}

// appendHeader writes the header of a table from its count on.
func (p *Printer) appendHeader(out []byte, count int, t *Table, keyed bool) []byte {
	out = appendCount(out, count)
	if keyed {
		out = append(appendKeyLabel(append(out, ":]{"...), t.Columns), ',')
	} else {
		out = append(out, "]{"...)
	}
	if t.Columns == nil {
		out = memory.Append(out, names.Spell(t.Rows[0].Shape).Text)
	}
	out = endDeclaration(p.appendColumns(out, t.Level, t.Columns))
	for i := range t.Columns {
		if c := &t.Columns[i]; c.Role == Group {
			out = append(append(out, " group="...), keyIn(c.Label(), p.in)...)
		}
	}
	return append(out, '\n')
}

// appendColumns declares the fields of the objects that p.path leads to, whose cells are in l.
func (p *Printer) appendColumns(out []byte, l *Level, columns []Column) []byte {
	start := len(p.path)
	for i := 0; i < len(columns) && p.err == nil; i++ {
		c := &columns[i]
		key := keyIn(c.Label(), p.in)
		// The generic profile has one pair of quotes around a whole path.
		quoted := p.in == scalar.Generic && (start > 0 || c.Role == Paths)
		if quoted && key[0] == '"' {
			key = key[1 : len(key)-1]
		}
		switch {
		case c.Role == Paths:
			p.path = append(append(p.path, key...), names.PathSeparator...)
			out, p.path = p.appendColumns(out, l.Down, c.Inner), p.path[:start]
			continue
		case quoted:
			out = append(append(append(append(p.watched(out), '"'), p.path...), key...), '"')
		case c.Key:
			out = append(append(out, '@'), key...)
		default:
			out = append(append(p.watched(out), p.path...), key...)
		}
		if c.Role == Constant && l.Cells[c.First].IsContainer() {
			out = p.appendCell(append(out, '='), l, c.First, p.in)
		} else if c.Role == Constant {
			out = scalar.AppendConstant(append(out, '='), l.Token(c.First), p.in)
		}
		out = append(out, ',')
	}
	return out
}

// appendKeyLabel writes the name of a keyed table's first column: "key", with underscores in
// front until no field has that name (spec 7.2a.2).
func appendKeyLabel(out []byte, columns []Column) []byte {
	const label = "key"
	start := len(out)
	out = append(out, label...)
	for i := 0; i < len(columns); i++ {
		if columns[i].Name() == string(out[start:]) {
			out, i = append(append(out[:len(out)-len(label)], '_'), label...), -1
		}
	}
	return out
}
