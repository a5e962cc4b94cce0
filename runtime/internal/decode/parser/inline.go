package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// inlineReader adds an inline value to the document: {a=1 b=[x,y]}, or JSON.
//
// For a lenient parser it also takes what has one meaning though both forbid it: a comma before a closing
// bracket, a key without quotes before a colon, single quotes, True, False and None, and spaces in an element.
type inlineReader struct {
	p        *Parser
	at, end  int
	lines    bool // the value may go on in further lines
	loose    bool // it may be in one of those forms
	repaired bool // and has been found to be
	words    bool // an array may hold strings without quotes
	// err has no place yet, since finding the line of each attempt that fails would take quadratic time.
	err *fault.Error
}

// inlineValue reads the inline value at i of a dense payload, inside so many containers, and returns the offset after it.
func (p *Parser) inlineValue(i, depth int, loose, lines bool) (Value, int) {
	if !loose {
		if v, end := p.usualInline(i, depth); end != none {
			return v, end
		}
	}
	r := inlineReader{p: p, at: i, end: p.end, loose: loose, lines: loose && lines, words: true}
	v := r.container(depth, false)
	switch {
	case r.err != nil:
		p.report(r.at, r.err)
		return Value{}, p.lineEnd(i)
	case r.repaired:
		p.allows(i, fault.MalformedLine, "the inline value is not written as {a=1 b=[x,y]} on one line")
	}
	return v, r.at
}

func (r *inlineReader) fail(err *fault.Error) {
	if r.err == nil {
		r.err = err
	}
}

// repairs reports whether r may take a form that is not valid, and notes that it does.
func (r *inlineReader) repairs() bool {
	r.repaired = r.loose
	return r.loose
}

// next moves past blanks and returns the byte there, or 0 at the end and after an error.
func (r *inlineReader) next() byte {
	for ; r.at < r.end && r.err == nil; r.at++ {
		if c := r.p.Source[r.at]; c > ' ' || !isBlank(c) && (c != '\n' || !r.lines || !r.repairs()) {
			return c
		}
	}
	return 0
}

func (r *inlineReader) accept(c byte) bool {
	if r.next() != c {
		return false
	}
	r.at++
	return true
}

func (r *inlineReader) expected(what string) {
	code, subject, remedy := fault.InvalidJSON, "JSON", ""
	if r.p.in != scalar.Generic {
		code, subject, remedy = fault.MalformedLine, "inline value", "; in one, quote a string that has a space or any of , | { } [ ], and elsewhere one that starts with a bracket"
	}
	if r.next() != '\n' && r.at < r.end {
		rest := r.p.Source[r.at:min(r.end, r.at+longToken/2)]
		rest, _, _ = strings.Cut(strings.ToValidUTF8(rest, ""), "\n")
		r.fail(fault.New(code, "the %s has %s where %s is expected"+remedy, subject, fault.Excerpt(rest), what))
		return
	}
	err := fault.New(code, "the %s ends where %s is expected"+remedy, subject, what)
	err.Truncated = r.at == r.p.end
	r.fail(err)
}

// container reads the array or object that comes next. After an error it holds what was complete.
// inJSON says that it follows a key and a colon.
func (r *inlineReader) container(depth int, inJSON bool) Value {
	p, at, mark := r.p, r.at, len(r.p.stack)
	closing, object := p.Source[at]+2, p.Source[at] == '{' // in ASCII, two after either opening bracket
	if depth >= p.config.MaxDepth {
		r.fail(p.config.DepthError())
	}
	r.at++
	words := r.words
	for more := !r.accept(closing); more && r.err == nil; more = r.more(closing) {
		var name string
		if object {
			name, inJSON = r.key()
			words = !inJSON
		}
		// Outside the dense profile, a word among JSON values is more likely a slip than a string.
		words = p.in != scalar.Generic || words && (object || strings.IndexByte(`"'[{`, r.next()) < 0)
		v := r.value(depth+1, inJSON, words, object)
		if r.err != nil && (!object || v.Kind < Object) {
			break
		}
		p.push(v)
		if object {
			p.keys = append(p.keys, name)
		}
	}
	v := p.closeArray(at, mark)
	if object {
		keys := p.keys[len(p.keys)-int(v.N):]
		list, repeat := p.nameList(keys)
		if repeat != none {
			r.at, r.err = p.Offset(&p.Values[int(v.First)+repeat]), duplicate(keys[repeat])
		}
		v.Kind, v.N = Object, list
		p.popKeys(len(keys))
	}
	return v
}

// more moves past what follows a member or an element, and reports whether another is due.
func (r *inlineReader) more(closing byte) bool {
	end := r.at
	switch c := r.next(); {
	case c == closing:
		r.at++
	case c == ',':
		r.at++
		return r.next() != closing || !r.repairs() || !r.accept(closing)
	case closing == '}' && r.at > end && c > ' ':
		return true
	default:
		r.expected("a comma or " + string(rune(closing)))
	}
	return false
}

// key reads a key and the sign after it, and reports whether that is a colon.
func (r *inlineReader) key() (name string, colon bool) {
	c, src := r.next(), r.p.Source
	if c == '"' || c == '\'' {
		v := r.quoted()
		name = r.p.Token(&v)
		if v.Kind == Escaped {
			name = scalar.Unescape(name)
		}
		colon = r.accept(':')
		if !colon && !r.acceptEquals() {
			r.expected("a colon or =")
		}
		return name, colon
	}
	start := r.at
	r.at += scalar.KeyLen(src[start:r.end], scalar.Inline)
	name = src[start:r.at]
	if name != "" && r.acceptEquals() {
		return name, false
	}
	name, _, _ = strings.Cut(name, ":")
	r.at = start + len(name)
	switch {
	case name == "":
		r.expected("a key")
	case !r.repairs() || !r.accept(':'):
		r.expected("= or a quoted key")
	}
	return name, true
}

// acceptEquals never takes a line of the generic profile for a pair: after the string "{", it is a member.
func (r *inlineReader) acceptEquals() bool {
	return (!r.lines || r.p.in != scalar.Generic) && r.accept('=')
}

func (r *inlineReader) quoted() Value {
	rest, v := r.p.Source[r.at:r.end], Value{Kind: Text, At: uint32(r.at + 1)}
	if rest[0] == '\'' {
		// Languages differ in their escapes, so there may be none.
		n := strings.IndexAny(rest[1:], "'\\\n")
		if !r.repairs() || n < 0 || rest[1+n] != '\'' {
			r.expected("a string in double quotes")
			return v
		}
		v.N, r.at = uint32(n), r.at+n+len("''")
		return v
	}
	n, escaped, err := scalar.ScanQuoted(rest, true)
	r.at += n
	if err != nil {
		r.fail(err)
		return v
	}
	if escaped {
		v.Kind = Escaped
	}
	v.N = uint32(n - len(`""`))
	return v
}

// value reads any value. Where words are allowed, one without quotes means what it does in a cell.
func (r *inlineReader) value(depth int, inJSON, words, inObject bool) Value {
	switch c := r.next(); {
	case isOpener(c):
		return r.container(depth, inJSON && r.p.in == scalar.Generic) // a dense encoder writes "a b":[None]
	case c == '"' || c == '\'' && r.loose:
		return r.quoted()
	}
	p, at := r.p, r.at
	end := at + scalar.InlineTokenLen(p.Source[at:r.end])
	v := p.bare(at, end)
	if r.loose {
		v = r.looseWord(v, inJSON || !words, words, inObject)
	} else {
		r.at = end
	}
	switch {
	case v.N == 0 || v.Kind == Absent || v.Kind > Bare:
		r.at = at
		r.expected("a value")
	case v.N == uint32(len(scalar.JSONNull)) && p.Token(&v) == scalar.JSONNull:
		v.Kind = Null
	}
	return v
}
