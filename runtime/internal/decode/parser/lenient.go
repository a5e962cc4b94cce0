package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Where the grammar is about to refuse a line, it asks whether that is a form that models write. The files
// named lenient* tell those forms and read them. Package lenient has taken the payload out of its surroundings before.

// lenience is the state of a lenient parser. An offset in it is 0 if there is no such place.
type lenience struct {
	fenced      bool // a closing fence shows where the payload ends
	seemsCut    bool // something other than a count suggests that the input ends early
	repairCount int
	booleans    int // where the source has that text
	jsonUntil   int // up to here, a token may be JSON that holds the delimiter
	comment     int // the latest comment
	cellComment int // the latest that has a "|"
	doubt       int // the first line of a "[?]" table that may be no row, which its trailer can still clear
}

// repairCost is what a repair takes in the caller's list.
const repairCost = 384

// allows deals with a departure from the format: a repair if decoding is lenient, and otherwise an
// error of the given category.
func (p *Parser) allows(at int, code, problem string) bool {
	p.repairCount++
	if !p.Lenient {
		p.report(at, textio.Advise(fault.New(code, "%s", problem)))
	} else if p.err == nil && !p.Repair(at, problem) {
		p.report(at, p.config.OutputError())
	}
	return p.err == nil
}

// Repair lists a repair at an offset, if the caller wants them, and reports whether the quota allows that.
func (d *Document) Repair(at int, problem string) bool {
	d.Repairs.Note(at, "%s", problem)
	return d.Repairs == nil || d.Spend(repairCost)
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

// atLooseMember is atMember for the forms that lenient decoding adds, and for an attachment. It takes no line with a second cell.
func (p *Parser) atLooseMember() bool {
	start := p.pos
	if p.Source[start] == '.' {
		start++
	}
	end := p.afterName(start, 0)
	c := p.Source[end]
	return end > start && (c == '=' || c == ':' || isOpener(c)) && p.atOneCell()
}
