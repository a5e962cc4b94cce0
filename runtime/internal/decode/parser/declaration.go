package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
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
	value    Value  // that value
}

// declaration reads the braces at i into p.entries and their names into the empty index. It returns the
// offset after the closing brace.
func (p *Parser) declaration(i int, index *names.Index) int {
	p.entries, p.looseNames = cleared(p.entries), false
	for p.Source[i] != '}' && p.err == nil {
		var e entry
		e, i = p.entry(p.skipBlanks(i + 1))
		_, added := index.Add(e.name)
		if !added {
			p.fail(e.at, fault.DuplicateFieldName, "the column %s is declared twice", fault.Excerpt(e.shown()))
		}
		p.entries = append(p.entries, e)
		if len(p.entries) > min(p.config.MaxColumns, maxEntries) {
			p.report(e.at, p.config.ColumnsError())
		}
	}
	return i + 1
}

// entry reads one entry, and returns the offset of the comma or brace after it.
func (p *Parser) entry(at int) (entry, int) {
	src := p.Source
	e, i := entry{at: at, identity: src[at] == '@'}, at
	if e.identity {
		i++
	}
	name, end, named := p.columnName(i)
	e.name, e.key, i = name, src[i:end], p.skipBlanks(end)
	if named && src[i] == '=' {
		e.constant = true
		e.value, i = p.constant(p.skipBlanks(i+1), 0)
	}
	switch {
	case named && (src[i] == ',' || src[i] == '}'):
	case src[i] == '\n':
		p.fail(i, fault.MalformedHeaderField, "the declaration has no closing brace")
	case e.constant && p.isQuoted(&e.value):
		p.fail(i, fault.TrailingCharacters, "unexpected %s after the closing quote", fault.Excerpt(p.line(i)))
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
	if p.in == scalar.Generic {
		with |= withPaths
	}
	var path []string
	for {
		name, end, ok = p.looseKey(i, with, ",}=>", fault.InvalidFieldName)
		p.looseNames = p.looseNames || p.Source[i] != '"' && scalar.KeyLen(name, p.in) < len(name)
		if !ok || p.in == scalar.Generic || p.Source[end] != names.PathSeparator[0] {
			break
		}
		path, i = append(path, name), end+len(names.PathSeparator)
	}
	if path != nil {
		name = strings.Join(append(path, name), denseSeparator)
	}
	return name, end, ok
}

// shown returns the name of e for a message, or an attachment.
func (e *entry) shown() string {
	return strings.ReplaceAll(e.name, denseSeparator, names.PathSeparator)
}

// constant reads the value of a constant column, which ends at a comma or a brace. So many flattened objects enclose it.
func (p *Parser) constant(i, level int) (Value, int) {
	if p.atInlineValue(i) {
		v, end := p.inlineValue(i, p.depth+1+level, false, false)
		return v, p.skipBlanks(end)
	}
	if p.Source[i] == '"' {
		v, end := p.quoted(i)
		return v, p.skipBlanks(end)
	}
	end := p.bareConstantEnd(i)
	return p.bareConstant(i, end), end
}

func (p *Parser) bareConstantEnd(i int) int {
	for ; ; i += 8 {
		x := memory.WordAt(p.Source, i)
		if marks := scalar.Equal(x, ',') | scalar.Equal(x, '}') | scalar.Equal(x, '\n'); marks != 0 {
			return i + scalar.First(marks)
		}
	}
}

// bareConstant reads the unquoted value of a constant column or a group, which must be a scalar.
func (p *Parser) bareConstant(start, end int) Value {
	v := p.bare(start, p.trimBlanks(start, end))
	if v.N == 0 || v.Kind == Absent || v.Kind == marker || v.Kind == declared {
		p.fail(start, fault.InvalidConstValue, "%s is not a value that rows can share; quote it for the string", fault.Excerpt(p.Token(&v)))
	}
	return v
}

// schema is the name list of the objects that an inline schema declares.
type schema struct {
	text     string
	nameList uint32
}

// inlineSchema reads the names in the cell "^{...}" (spec 7.4.5.1).
func (p *Parser) inlineSchema(cell *Value, s *schema) {
	text, at := p.Token(cell), int(cell.At)
	if text == s.text {
		return
	}
	end := p.declaration(at+len("^"), &p.index)
	defer p.index.Reset()
	if p.err != nil && p.err.Code != fault.DuplicateFieldName && p.err.Code != fault.LimitExceeded {
		p.err.Code = fault.InvalidAttachmentMarker
	}
	if end != at+len(text) {
		p.fail(at, fault.InvalidAttachmentMarker, "%s goes on after its closing brace", fault.Excerpt(text))
	}
	*s = schema{text: text, nameList: p.distinctList(p.index.Names())}
	for _, e := range p.entries {
		if e.identity || e.constant || e.name != e.shown() {
			p.fail(e.at, fault.InvalidFieldName, "invalid field name: an inline schema holds only names")
		}
	}
}

// Declared returns the columns in the header of the table v, and which of them is marked with "@",
// or -1. For a value that is not a table with such a header it returns no columns.
func (p *Parser) Declared(v *Value) (columns []string, identity int) {
	identity = none
	if v.Kind != Array && v.Kind != Object || p.Source[v.At] != '[' {
		return nil, identity
	}
	brace := p.skipBlanks(p.delimiter(int(v.At), ']') + 1)
	if p.Source[brace] != '{' {
		return nil, identity
	}
	p.declaration(brace, &p.index)
	p.index.Reset()
	for i, e := range p.entries {
		columns = append(columns, e.shown())
		if e.identity {
			identity = i
		}
	}
	return columns, identity
}
