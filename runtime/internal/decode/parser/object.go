package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// object reads the members at indent (spec 7.2).
func (p *Parser) object(at, indent int) Value {
	mark := len(p.stack)
	p.enter(at)
	for p.continues(indent) {
		name, i := p.memberKey(indent)
		// What is complete of a container can be salvaged; a scalar cannot.
		if v := p.member(name, i, indent); p.err == nil || v.Kind == Object || v.Kind == Array {
			p.keys, p.stack = append(p.keys, name), append(p.stack, v)
		}
	}
	p.depth--
	return p.closeObject(at, mark)
}

// memberKey reads the key of the member in the line that was peeked, and returns the offset of what follows it.
func (p *Parser) memberKey(indent int) (name string, i int) {
	// At the margin, words with spaces between them may be prose.
	src, at, with, follows := p.Source, p.pos, withSpaces*min(indent, 1), "=[:"
	if p.atSection() {
		at, with, follows = p.skipBlanks(at+len("##")), withSpaces, "\n[{:"
		if src[p.pos+len("##")] != ' ' {
			p.fail(p.pos, fault.MalformedLine, `a section starts with "## " and a key, not %s`, fault.Excerpt(p.line(p.pos)))
		}
	} else if end := at + scalar.KeyLen(src[at:], p.Profile); end > at && src[end] == '=' {
		return src[at:end], end
	}
	name, i, ok := p.key(at)
	if ok && (src[i] == follows[0] || src[i] == '[') {
		return name, i
	}
	// The key of "tags: [a,b]" is not "tags:", though in the dense profile it could be.
	if ok && src[i-1] == ':' && isBlank(src[i]) && at == p.pos {
		name, i = name[:len(name)-1], i-1
	} else if src[p.skipBlanks(i)] != '[' {
		name, i, ok = p.looseKey(at, with, follows, fault.InvalidKey)
	}
	switch i = p.skipBlanks(i); {
	case ok && src[i] == ':' && at == p.pos && !isOpener(src[p.skipBlanks(i+1)]):
		p.fail(i, fault.MalformedLine, "a colon follows the key; write key=value, with = for the colon, or key[count]: and the elements of a list")
	case ok && strings.IndexByte(follows, src[i]) >= 0 && (src[i] != ':' || src[p.skipBlanks(i+1)] != '\n'):
	case at > p.pos:
		p.failKey(at, p.line(at))
	case src[at] == '.':
		p.failUnnumbered()
	case src[p.delimiter(at, '=')] == '=':
		p.failKey(at, src[at:p.delimiter(at, '=')])
	default:
		p.fail(at, fault.MalformedLine, "%s is not key=value, an inline array or a section; write each member as key=value on one line, with \\n in a quoted string for a line break", fault.Excerpt(p.line(at)))
	}
	return name, i
}

// member reads the value of the member whose name and offset memberKey has returned.
func (p *Parser) member(name string, i, indent int) (v Value) {
	switch c := p.Source[i]; {
	case p.err != nil:
		return v
	case c == '=':
		v = p.assigned(i + 1)
	case !p.atSection() && c == '[':
		v = p.counted(i, fault.InvalidKey, nesting{inlineOnly: true})
	case !p.atSection():
		v = p.json(p.skipBlanks(i+1), fault.MalformedLine)
	case c == '\n':
		v = p.section(name, i, indent)
	case c == '{' && p.line(i) == "{}" && p.allows(i, fault.InvalidKey, "a section has {} after its name"):
		v = p.section(name, p.lineEnd(i), indent)
	default:
		v = p.counted(i, fault.InvalidKey, nesting{indent: indent, amongMembers: true})
	}
	p.inField(name)
	return v
}

// section reads the object below the line that was peeked, which has only "##" and a name.
func (p *Parser) section(name string, lineFeed, indent int) Value {
	at := p.pos
	p.consume(lineFeed)
	if p.peek() >= indent && p.Source[p.pos] == '@' && p.Source[p.pos+1] == '0' && p.atItem(p.indent) {
		return p.uncountedItems(at, indent)
	}
	if p.Lenient && p.indent <= indent && p.Source[p.skipBlanks(at+len("##"))] != '"' && strings.Contains(name, " ") {
		p.failKey(p.skipBlanks(at+len("##")), name) // it may be a heading in Markdown
	}
	return p.object(at, indent+nestedIndent)
}

func (p *Parser) failKey(at int, text string) {
	// Quoting a path would make it a name, which is not what its writer means.
	if outer, _, isPath := strings.Cut(text, ">"); isPath && scalar.IsBareKey(outer) {
		p.fail(at, fault.InvalidKey, `%s is not a key, and > makes a path only in a column; indent the members below "## %.64s", or quote the key`, fault.Excerpt(text), outer)
	}
	p.fail(at, fault.InvalidKey, "%s is not a key; quote one that is more than letters, digits and underscores", fault.Excerpt(text))
}

// atMember reports whether the line that was peeked starts as a member does.
func (p *Parser) atMember() bool {
	if p.atSection() || p.Lenient && p.atLooseMember() {
		return true
	}
	line := p.Source[p.pos:]
	n := scalar.KeyLen(line, p.Profile)
	if line[0] == '"' {
		n, _, _ = scalar.ScanQuoted(line, true)
	}
	next := p.skipBlanks(p.pos + n)
	if n == 0 || p.Source[next] != '[' {
		return n > 0 && p.Source[next] == '='
	}
	end := p.delimiter(next, ']')
	return p.Source[end] == ']' && p.Source[end+1] == ':'
}
