package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// entry is one name in the braces of a declaration.
type entry struct {
	at       int
	name     string
	key      string // the name as it is written
	identity bool   // it is marked with "@"
	constant bool   // it has a value
	group    bool   // subheaders give its value
}

// declaration reads the braces at i, which likely hold n entries, and returns the offset after them.
func (p *Parser) declaration(i, n int) (entries []entry, end int) {
	defer p.index.Reset()
	entries = make([]entry, 0, n)
	for p.Source[i] != '}' && p.err == nil {
		var e entry
		e, i = p.entry(p.skipBlanks(i + 1))
		entries = append(entries, e)
		if len(entries) > min(p.config.MaxColumns, maxEntries) {
			p.report(e.at, p.config.ColumnsError())
		}
	}
	for _, e := range entries {
		if _, added := p.index.Add(e.name); !added {
			p.fail(e.at, fault.DuplicateFieldName, "the column %s is declared twice", fault.Excerpt(e.shown()))
		}
	}
	return entries, i + 1
}

// entry reads one entry, and returns the offset of the comma or brace after it.
func (p *Parser) entry(at int) (entry, int) {
	src := p.Source
	e, i := entry{at: at, identity: src[at] == '@'}, at
	if e.identity {
		i++
	}
	name, end, named := p.columnName(i)
	// A table outlasts the payload, and must not keep it alive.
	e.name, e.key, i = strings.Clone(name), strings.Clone(src[i:end]), p.skipBlanks(end)
	e.constant = named && src[i] == '='
	if e.constant {
		_, i = p.constant(i + 1)
	}
	switch {
	case named && (src[i] == ',' || src[i] == '}'):
	case src[i] == '\n':
		p.fail(i, fault.MalformedHeaderField, "the declaration has no closing brace")
	case e.constant:
		p.failTrailing(i)
	case src[i-1] == '"' || !named && strings.IndexByte("=,}", src[i]) >= 0:
		p.fail(i, fault.MalformedHeaderField, "a column is a name, then a comma or a brace, not %s", fault.Excerpt(p.line(at)))
	default:
		end := i + max(strings.IndexAny(p.line(i), ",}"), 0)
		p.fail(at, fault.InvalidFieldName, "invalid field name %s; put commas between the names, and quote one that is more than letters, digits and underscores", fault.Excerpt(src[at:end]))
	}
	return e, i
}

// denseSeparator joins the steps of a dense path in the name of its entry. A step may hold any UTF-8, which lacks this byte.
const denseSeparator = "\xFF"

// columnName reads the name of an entry, and returns the offset after it.
func (p *Parser) columnName(i int) (name string, end int, ok bool) {
	with := withSpaces
	if p.Profile == scalar.Generic {
		with |= withPaths
	}
	var path []string
	for {
		name, end, ok = p.looseKey(i, with, ",}=>", fault.InvalidFieldName)
		if !ok || p.Profile == scalar.Generic || p.Source[end] != names.PathSeparator[0] {
			return strings.Join(append(path, name), denseSeparator), end, ok
		}
		path, i = append(path, name), end+len(names.PathSeparator)
	}
}

// shown returns the name of e for a message, or an attachment.
func (e *entry) shown() string {
	return strings.ReplaceAll(e.name, denseSeparator, names.PathSeparator)
}

// schema is the name list of the objects that an inline schema declares.
type schema struct {
	text string
	list *NameList
}

// inlineSchema reads the names in the cell "^{...}" (spec 7.4.5.1).
func (p *Parser) inlineSchema(cell *Value) schema {
	text, at := p.Token(cell), int(cell.At)
	entries, end := p.declaration(at+len("^"), 0)
	if p.err != nil && p.err.Code != fault.DuplicateFieldName && p.err.Code != fault.LimitExceeded {
		p.err.Code = fault.InvalidAttachmentMarker
	}
	if end != at+len(text) {
		p.fail(at, fault.InvalidAttachmentMarker, "%s goes on after its closing brace", fault.Excerpt(text))
	}
	var members []string
	for _, e := range entries {
		if e.identity || e.constant || e.name != e.shown() {
			p.fail(e.at, fault.InvalidFieldName, "invalid field name: an inline schema holds only names")
		}
		members = append(members, e.name)
	}
	list, _ := p.listOf(members)
	return schema{text, list}
}

// Declared returns the columns in the header of the table v, and which of them is marked with "@",
// or -1. For a value that is not a table with such a header it returns no columns.
func (p *Parser) Declared(v *Value) (columns []string, identity int) {
	brace := p.skipBlanks(min(p.delimiter(p.Offset(v), ']')+1, p.end-1))
	if v.Kind < Object || p.Source[v.At] != '[' || p.Source[brace] != '{' {
		return nil, none
	}
	entries, _ := p.declaration(brace, 0)
	for _, e := range entries {
		columns = append(columns, e.shown())
	}
	return columns, slices.IndexFunc(entries, func(e entry) bool { return e.identity })
}
