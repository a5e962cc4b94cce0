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
		name, v, ok := p.member(indent)
		if !ok {
			break
		}
		if p.err != nil {
			fault.InField(p.err, name)
			// What is complete of a container can be salvaged; a scalar cannot.
			if v.Kind != Object && v.Kind != Array {
				break
			}
		}
		p.keys, p.stack = append(p.keys, name), append(p.stack, v)
	}
	p.depth--
	return p.closeObject(at, mark)
}

// member reads one member. It reports false if the line does not even have a key.
func (p *Parser) member(indent int) (name string, v Value, ok bool) {
	at := p.pos
	if p.atSection() {
		return p.section(indent)
	}
	name, i, ok := p.key(at)
	// The key of "tags: [a,b]" is not "tags:", though in the dense profile it could be.
	if ok && p.Source[i-1] == ':' && isBlank(p.Source[i]) {
		name, i = name[:len(name)-1], i-1
	} else if c := p.Source[p.skipBlanks(i)]; c != '=' && c != '[' {
		// At the margin, words with spaces between them may be prose.
		name, i, ok = p.looseKey(at, withSpaces*min(indent, 1), "=[:", fault.InvalidKey)
	}
	i = p.skipBlanks(i)
	switch {
	case ok && p.Source[i] == '=':
		return name, p.assigned(i + 1), true
	case ok && p.Source[i] == '[':
		return name, p.counted(i, nesting{inlineOnly: true}), true
	case ok && p.Source[i] == ':' && isOpener(p.Source[p.skipBlanks(i+1)]):
		return name, p.json(p.skipBlanks(i+1), fault.MalformedLine), true
	case ok && p.Source[i] == ':':
		p.fail(i, fault.MalformedLine, "a colon follows the key; write key=value, with = for the colon, or key[count]: and the elements of a list")
	case p.Source[at] == '.':
		p.fail(at, fault.OrphanAttachment, "the attachment %s has no row", fault.Excerpt(p.line(at)))
	case p.Source[p.delimiter(at, '=')] == '=':
		p.failKey(at, p.Source[at:p.delimiter(at, '=')])
	default:
		p.fail(at, fault.MalformedLine, "%s is not key=value, an inline array or a section; write each member as key=value on one line, with \\n in a quoted string for a line break", fault.Excerpt(p.line(at)))
	}
	return "", v, false
}

// section reads a member that starts with "##".
func (p *Parser) section(indent int) (name string, v Value, ok bool) {
	at := p.pos
	if p.Source[at+len("##")] != ' ' {
		p.fail(at, fault.MalformedLine, `a section starts with "## " and a key, not %s`, fault.Excerpt(p.line(at)))
		return "", v, false
	}
	start := p.skipBlanks(at + len("##"))
	name, i, ok := p.key(start)
	i = p.skipBlanks(i)
	if c := p.Source[i]; c != '\n' && c != '[' {
		name, i, ok = p.looseKey(start, withSpaces, "\n[{:", fault.InvalidKey)
		i = p.skipBlanks(i)
	}
	if ok && p.Source[i] == '{' && p.line(i) == "{}" && p.allows(i, fault.InvalidKey, "a section has {} after its name") {
		i = p.lineEnd(i)
	}
	switch {
	case ok && p.Source[i] == '\n':
		p.consume(i)
		if p.peek() >= indent && p.Source[p.pos] == '@' && p.atItem(p.indent) && p.Source[p.pos+1] == '0' {
			return name, p.uncountedItems(at, indent), true
		}
		if p.lenient != nil && p.indent <= indent && p.Source[start] != '"' && strings.Contains(name, " ") {
			p.failKey(start, name) // it may be a heading in Markdown
		}
		return name, p.object(at, indent+nestedIndent), true
	case ok && p.Source[i] == '[':
		return name, p.counted(i, nesting{indent: indent, amongMembers: true}), true
	case ok && (p.Source[i] == '{' || p.Source[i] == ':' && p.Source[p.skipBlanks(i+1)] != '\n'):
		return name, p.uncounted(i, fault.InvalidKey, nesting{indent: indent, amongMembers: true}), true
	}
	p.failKey(start, p.line(start))
	return "", v, false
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
	if p.atSection() {
		return true
	}
	if p.lenient != nil && p.atLooseMember() {
		return true
	}
	line := p.Source[p.pos:]
	n := scalar.KeyLen(line, p.in)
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
