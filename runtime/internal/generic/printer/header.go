package printer

import (
	"math"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Deferred is the count of a table whose rows are not known yet.
const Deferred = -1

// AppendHeader appends the line that starts the table t. An empty name makes it the root.
func AppendHeader(dst []byte, name string, count int, t *plan.Table) []byte {
	p := Printer{watch: math.MaxInt}
	return p.appendHeader(appendName(dst, name), count, t, false)
}

func appendName(out []byte, name string) []byte {
	out = append(out, "## "...)
	if name != "" {
		out = append(scalar.AppendKey(out, name, scalar.Generic), ' ')
	}
	return out
}

// appendHeader writes the header of a table from its count on.
func (p *Printer) appendHeader(out []byte, count int, t *plan.Table, keyed bool) []byte {
	out = appendCount(out, count)
	if keyed {
		out = append(appendKeyLabel(append(out, ":]{"...), t.Columns), ',')
	} else {
		out = append(out, "]{"...)
	}
	if t.Columns == nil {
		out = rawmem.Append(out, names.Spell(t.Rows[0].Shape).Text)
	}
	var group *plan.Column
	for i := range t.Columns {
		c := &t.Columns[i]
		if c.Role == plan.Paths {
			out = p.appendPaths(out, c)
			continue
		}
		if c.Key {
			out = append(out, '@')
		}
		out = rawmem.Append(out, c.Label())
		switch c.Role {
		case plan.Constant:
			out = scalar.AppendConstant(append(out, '='), t.Level.Token(c.First), scalar.Generic)
		case plan.Group:
			group = c
		}
		out = append(out, ',')
	}
	out = endDeclaration(out)
	if group != nil {
		out = append(append(out, " group="...), group.Label()...)
	}
	return append(out, '\n')
}

// appendPaths declares a column for each leaf of a flattened one.
func (p *Printer) appendPaths(out []byte, c *plan.Column) []byte {
	start := len(p.path)
	p.path = append(appendStep(p.path, c), names.PathSeparator...)
	for i := 0; i < len(c.Inner) && p.err == nil; i++ {
		if field := &c.Inner[i]; field.Role == plan.Paths {
			out = p.appendPaths(out, field)
		} else {
			out = append(appendStep(rawmem.Append(append(p.watched(out), '"'), p.path), field), '"', ',')
		}
	}
	p.path = p.path[:start]
	return out
}

func appendStep(out []byte, c *plan.Column) []byte {
	key := c.Label()
	if key[0] == '"' {
		key = key[1 : len(key)-1]
	}
	return rawmem.Append(out, key)
}

// appendKeyLabel writes the name of a keyed table's first column: "key", with underscores in
// front until no field has that name (spec 7.2a.2).
func appendKeyLabel(out []byte, columns []plan.Column) []byte {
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
