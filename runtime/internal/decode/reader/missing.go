package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Missing members are counted by pattern, which is a path without its indexes and map keys. So
// items[0].sku and items[7].sku are both items[].sku, and a column that 500 rows lack is named once.

// These bound a message, and the work of finding its lines.
const (
	maxPatterns = 40
	maxLines    = 5  // for one pattern
	maxSteps    = 16 // of one pattern, from its end
)

// missing holds the required members that a value lacks.
type missing struct {
	first   *fault.Error // with the place of the first member
	groups  []group
	count   int
	pattern []byte // scratch
}

// group is the missing members of one pattern.
type group struct {
	pattern string
	path    string // of the first
	lines   []string
	count   int
}

// noteMissing records that a member of the innermost open object is absent or null.
func (r *Reader) noteMissing(name string, member *parser.Value) {
	// A truncated input has a row whole or not at all, but any other member may have followed.
	if r.doc.Partial && !r.inRow() {
		return
	}
	if r.missing == nil {
		r.missing = new(missing)
	}
	m := r.missing
	m.count, m.pattern = m.count+1, r.appendPattern(m.pattern[:0], name)
	i := slices.IndexFunc(m.groups, func(g group) bool { return g.pattern == string(m.pattern) })
	if i < 0 && len(m.groups) == maxPatterns {
		return
	}
	if i < 0 {
		i, m.groups = len(m.groups), append(m.groups, group{pattern: string(m.pattern)})
	}
	g := &m.groups[i]
	g.count++
	if g.count <= maxLines {
		err := r.locateMissing(name, member)
		g.lines, g.path, m.first = append(g.lines, strconv.Itoa(err.Line)), cmp.Or(g.path, err.Path), cmp.Or(m.first, err)
	}
}

// inRow reports whether the innermost open object is neither the root nor a section outside all arrays.
func (r *Reader) inRow() bool {
	return slices.ContainsFunc(r.frames[1:], func(f frame) bool {
		return !strings.HasPrefix(r.doc.Source[min(int(r.container(f).At), len(r.doc.Source)):], "##")
	})
}

func (r *Reader) appendPattern(dst []byte, name string) []byte {
	step := func(name string) {
		if len(dst) > 0 {
			dst = append(dst, '.')
		}
		dst = append(dst, name...)
	}
	from := max(len(r.frames)-maxSteps, 0)
	if from > 0 {
		step("…")
	}
	for i := from; i < len(r.frames)-1; i++ {
		switch f := r.frames[i]; {
		case r.container(f).Kind == parser.Array:
			dst = append(dst, "[]"...)
		case f.binding == 0:
			step("*")
		default:
			step(r.nameAt(&r.bindings[f.binding], r.frames[i+1].back-1-f.first))
		}
	}
	step(name)
	return dst
}

// locateMissing points at a null, or else at the object that lacks the member.
func (r *Reader) locateMissing(name string, member *parser.Value) *fault.Error {
	err, at := fault.New(fault.MissingField, "the member is required, so it cannot be null; write a value"), member
	if member.Kind == parser.Absent {
		err, at = fault.New(fault.MissingField, "a required member is missing; write it with a value"), new(parser.Value)
	}
	// An object that path columns make has no offset, but its row has.
	for i := len(r.frames) - 1; i >= 0 && at.At == 0; i-- {
		at = r.container(r.frames[i])
	}
	last := len(r.frames) - 1
	return r.trace(fault.InField(r.doc.Locate(err, at), name), r.frames[:last], r.frames[last].back)
}

// fault returns the error for all that m holds.
func (m *missing) fault(withLines bool) *fault.Error {
	if m.count == 1 {
		return m.first
	}
	var list []string
	unnamed := m.count
	for _, g := range m.groups {
		list, unnamed = append(list, g.describe(withLines)), unnamed-g.count
	}
	if unnamed > 0 {
		list = append(list, fmt.Sprintf("and %d more", unnamed))
	}
	err := *m.first
	err.Problem = fmt.Sprintf("%d required members are missing or null: %s", m.count, strings.Join(list, ", "))
	err.Remedy = "write each with a value"
	return &err
}

func (g group) describe(withLines bool) string {
	lines := slices.Compact(g.lines)
	note := "line " + lines[0]
	if len(lines) > 1 {
		note = "lines " + strings.Join(lines, ", ")
	}
	switch {
	case g.count == 1 && withLines:
		return g.path + " (" + note + ")"
	case g.count == 1:
		return g.path
	case !withLines:
		note = fmt.Sprintf("%d times", g.count)
	case g.count > maxLines:
		note = fmt.Sprintf("%d times: %s, …", g.count, note)
	}
	return g.pattern + " (" + note + ")"
}
