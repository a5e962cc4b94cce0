package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Where the grammar is about to refuse a line, it asks whether that is a form that models write. The
// files named forms* tell those forms, for the strict error as for the repair. What reads them is in the
// files named lenient_*, and is reached through Lenience alone.

// Lenience is what gcf.Lenient gives a parser, so that a program without that option does not link it.
type Lenience struct {
	json      func(p *Parser, at int) Value
	token     func(p *Parser, v Value, depth int) (Value, *fault.Error)
	spread    func(p *Parser, at int) (Value, bool)
	cells     func(p *Parser, t *table, base, at int) (markers int)
	inline    func(p *Parser, at int, c count) Value
	below     func(p *Parser, a *attacher, column, at int)
	rows      func(p *Parser, t *table, c count, where nesting)
	miscount  func(p *Parser, c count, n int, item string) bool
	reindent  func(p *Parser, c count, where nesting, header int) nesting
	comment   func(p *Parser, at int)
	checkOpen func(p *Parser)
}

// Lenient is the only Lenience.
var Lenient = &Lenience{
	json: (*Parser).jsonLines, token: (*Parser).jsonToken, spread: (*Parser).jsonSpread, cells: (*Parser).jsonCells,
	inline: (*Parser).anyInline, below: (*Parser).valueBelow, rows: (*Parser).anyRows, miscount: (*Parser).miscount,
	reindent: (*Parser).reindent, comment: (*Parser).keepComment, checkOpen: (*Parser).failDoubt,
}

// IsLenient reports whether the document was parsed leniently. One that was built from a graph was not.
func (d *Document) IsLenient() bool { return d.isLenient }

// repairCost is what a repair takes in the caller's list.
const repairCost = 384

// allows deals with a departure from the format: a repair if decoding is lenient, and otherwise an
// error of the given category.
func (p *Parser) allows(at int, code, problem string) bool {
	switch {
	case p.err != nil:
	case p.lenient == nil:
		p.report(at, textio.Advise(fault.New(code, "%s", problem)))
	case p.Repairs != nil:
		p.spend(at, repairCost)
		p.Repairs.Note(at, "%s", problem)
	}
	return p.err == nil
}

// What a name without quotes may hold, besides letters, digits and harmless punctuation.
const (
	withSpaces = 1 << iota
	withPaths
)

// looseEnd returns the end of the name at i, read as if it needed no quotes. It is i if there is none.
func (p *Parser) looseEnd(i, with int) int {
	src, end := p.Source, i
	if strings.IndexByte(".-#*>`'(", src[i]) >= 0 || src[i] == '@' && scalar.BareKeyLen(src[i+1:]) == 0 {
		return i
	}
	for c := src[end]; c >= ' ' && strings.IndexByte(`"=[]{}|,`, c) < 0; c = src[end] {
		if c == ' ' && with&withSpaces == 0 || c == '>' && with&withPaths == 0 || c == ':' && src[end+1] <= ' ' {
			break
		}
		end++
	}
	return p.trimBlanks(i, end)
}

// looseKey is key for a name that may lack the quotes it needs, if one of the bytes in stops follows it.
func (p *Parser) looseKey(i, with int, stops, code string) (name string, end int, ok bool) {
	name, end, ok = p.key(i)
	if p.Source[i] == '"' {
		return name, end, ok
	}
	if loose := p.looseEnd(i, with); loose > end && strings.IndexByte(stops, p.Source[p.skipBlanks(loose)]) >= 0 {
		name = p.Source[i:loose]
		return name, loose, p.allows(i, code, "the name "+fault.Excerpt(name)+" lacks its quotes")
	}
	return name, end, ok
}

// afterName returns the offset of what follows the name at i, with or without quotes. It reports nothing.
func (p *Parser) afterName(i, with int) int {
	if p.Source[i] != '"' {
		return p.skipBlanks(p.looseEnd(i, with))
	}
	n, _, _ := scalar.ScanQuoted(p.Source[i:], true)
	return p.skipBlanks(i + n)
}

// opensJSON reports whether a JSON array or object starts at i, as against a count or a list of columns.
func (p *Parser) opensJSON(i int) bool {
	src := p.Source
	if src[i] == '{' {
		first := p.skipBlanks(i + 1)
		after := p.afterName(first, 0)
		return src[first] == '\n' || src[first] == '\'' || src[after] == ':' || src[first] != '"' && strings.Contains(src[first:after], ":")
	}
	if src[i] != '[' {
		return false
	}
	end := p.delimiter(i, ']')
	if src[end] != ']' {
		return src[p.skipBlanks(i+1)] == '\n' || strings.ContainsAny(src[i+1:end], `,"[{`)
	}
	inside, next := src[i+1:end], src[p.skipBlanks(end+1)]
	return strings.ContainsAny(inside, `"[{`) || next != ':' && next != '{' && strings.Trim(inside, "0123456789?:") != ""
}

// json reads the JSON at i, which stands where GCF wants something else, and consumes its lines.
func (p *Parser) json(i int, code string) Value {
	if !p.allows(i, code, jsonValue) {
		return Value{}
	}
	return p.lenient.json(p, i)
}

// atJSON reports whether the line that was peeked starts with a bracket or a brace.
func (p *Parser) atJSON() bool { return p.peek() >= 0 && isOpener(p.Source[p.pos]) }

func isOpener(c byte) bool { return c == '[' || c == '{' }

// uncounted reads a container whose header goes on at i, where its count should be.
func (p *Parser) uncounted(i int, code string, where nesting) Value {
	if p.opensJSON(i) {
		return p.json(i, code)
	}
	if !p.allows(i, code, noCount) {
		return Value{}
	}
	return p.counted(i, where)
}

const (
	noCount   = "the count, such as [2], is missing"
	jsonValue = "the value is JSON, not GCF"
)

// uncountedItems reads the numbered items below a name at indent, the first of which was peeked.
func (p *Parser) uncountedItems(at, indent int) Value {
	if !p.allows(at, fault.MalformedLine, noCount) {
		return Value{}
	}
	p.enter(at)
	v := p.items(count{at: at, n: unknown, deferred: none}, nesting{indent: p.indent, amongMembers: p.indent == indent})
	p.depth--
	return v
}

// atLooseMember is atMember for the forms that lenient decoding adds, and for an attachment. It takes no line with a second cell.
func (p *Parser) atLooseMember() bool {
	start := p.pos
	if p.Source[start] == '.' {
		start++
	}
	end := p.afterName(start, 0)
	c := p.Source[end]
	return end > start && (c == '=' || c == ':' || isOpener(c)) && p.Source[p.outsideQuotes(p.pos, '|')] == '\n'
}
