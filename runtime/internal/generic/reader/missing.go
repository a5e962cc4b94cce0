package reader

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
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
	all     tally
	inRows  tally  // in objects that a truncated input has whole or not at all
	pattern []byte // scratch
}

type tally struct {
	first  *fault.Error // with the place of the first member
	groups []group
	count  int
}

// group is the missing members of one pattern.
type group struct {
	pattern string
	path    string // of the first
	lines   []int
	count   int
}

// noteMissing records that a member of the innermost open object is absent or null.
func (r *Reader) noteMissing(name string, member *parser.Value) {
	if r.missing == nil {
		r.missing = new(missing)
	}
	m := r.missing
	m.pattern = r.appendPattern(m.pattern[:0], name)
	locate := func() *fault.Error { return r.locateMissing(name, member) }
	m.all.add(m.pattern, locate)
	if r.inRow() {
		m.inRows.add(m.pattern, locate)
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

func (t *tally) add(pattern []byte, locate func() *fault.Error) {
	t.count++
	i := slices.IndexFunc(t.groups, func(g group) bool { return g.pattern == string(pattern) })
	if i < 0 && len(t.groups) == maxPatterns {
		return
	}
	if i < 0 {
		i, t.groups = len(t.groups), append(t.groups, group{pattern: string(pattern)})
	}
	g := &t.groups[i]
	g.count++
	if g.count > maxLines {
		return
	}
	err := locate()
	g.lines = append(g.lines, err.Line)
	if g.count == 1 {
		g.path = err.Path
	}
	if t.first == nil {
		t.first = err
	}
}

// fault returns the error for all that t holds, or nil if that is nothing.
func (t *tally) fault(withLines bool) *fault.Error {
	if t.count <= 1 {
		return t.first
	}
	var list []string
	unnamed := t.count
	for _, g := range t.groups {
		list, unnamed = append(list, g.describe(withLines)), unnamed-g.count
	}
	if unnamed > 0 {
		list = append(list, fmt.Sprintf("and %d more", unnamed))
	}
	err := *t.first
	err.Problem = fmt.Sprintf("%d required members are missing or null: %s", t.count, strings.Join(list, ", "))
	err.Remedy = "write each with a value"
	return &err
}

func (g group) describe(withLines bool) string {
	switch {
	case g.count == 1 && withLines:
		return fmt.Sprintf("%s (line %d)", g.path, g.lines[0])
	case g.count == 1:
		return g.path
	case !withLines:
		return fmt.Sprintf("%s (%d times)", g.pattern, g.count)
	}
	var lines []string
	for _, line := range slices.Compact(g.lines) {
		lines = append(lines, strconv.Itoa(line))
	}
	text := "line " + lines[0]
	if len(lines) > 1 {
		text = "lines " + strings.Join(lines, ", ")
	}
	if g.count > maxLines {
		text = fmt.Sprintf("%d times: %s, …", g.count, text)
	}
	return g.pattern + " (" + text + ")"
}
