package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// reading says which forms an inline value may have besides {a=1 b=[x,y]} and JSON.
type reading struct {
	// loose takes what has one meaning though both forbid it: a comma before a closing bracket, a key without
	// quotes before a colon, single quotes, True, False and None, and spaces in an element.
	loose bool
	lines bool // the value may go on in further lines
	words bool // in the generic profile, an array may hold strings without quotes
}

// inlineReader adds an inline value to the document. Its methods take an offset and return the one after what they have read.
type inlineReader struct {
	*Parser
	reading
	repaired bool // the value has been found to be in a loose form
}

// inlineValue reads the inline value at i of a dense payload, inside so many containers, and returns the offset after it.
func (p *Parser) inlineValue(i, depth int, how reading) (Value, int) {
	r := inlineReader{Parser: p, reading: how}
	v, end := r.container(i, depth+1, false)
	if p.err != nil {
		return Value{}, p.lineEnd(i)
	}
	if r.repaired || r.lines && end > p.lineEnd(i) {
		p.allows(i, fault.MalformedLine, "the inline value is not written as {a=1 b=[x,y]} on one line")
	}
	return v, end
}

// repairs reports whether r may take a form that is not valid, and notes that it does.
func (r *inlineReader) repairs() bool {
	r.repaired = r.loose
	return r.loose
}

// skip moves past blanks, and past line feeds if the value may have them. It stops at the last line feed, which ends every token.
func (r *inlineReader) skip(i int) int {
	for c := memory.ByteAt(r.Source, i); c <= ' ' && (isBlank(c) || c == '\n' && r.lines && i+1 < r.end); c = memory.ByteAt(r.Source, i) {
		i++
	}
	return i
}

// expected reports that something else stands at i.
func (r *inlineReader) expected(i int, what string) {
	code, subject, remedy, found := fault.InvalidJSON, "JSON", "", "ends"
	if r.Profile != scalar.Generic {
		code, subject, remedy = fault.MalformedLine, "inline value", "; in one, quote a string that has a space or any of , | { } [ ], and elsewhere one that starts with a bracket"
	}
	if r.err == nil && r.Source[i] != '\n' {
		found = "has " + fault.Excerpt(r.line(i))
	}
	err := fault.New(code, "the %s %s where %s is expected"+remedy, subject, found, what)
	err.Truncated = r.lines && i == r.end-1
	r.report(i, err)
}

// container reads the array or object at an offset, which has the given depth. After an error it holds what was
// complete. inJSON says that it follows a key and a colon.
func (r *inlineReader) container(at, depth int, inJSON bool) (v Value, i int) {
	p := r.Parser
	closing := memory.ByteAt(p.Source, at) + 2 // in ASCII, two after either opening bracket
	p.deepest = max(p.deepest, depth)
	p.checkDepth(at, depth)
	if memory.ByteAt(p.Source, at+1) == ']' && closing == ']' {
		return Value{Kind: Array, At: uint32(at)}, at + len("[]")
	}
	// Objects that start with the same key mostly go on alike. So the first keys are only compared with
	// those of the last such object, and just the rest are read and pushed.
	like, same, mark, keys, words := unlike, 0, len(p.stack), len(p.keys), r.words
	if closing == '}' && !r.loose {
		if last := *p.lastLike(at, depth); last != nil {
			like = last
		}
	}
	for i = r.skip(at + 1); p.err == nil && memory.ByteAt(p.Source, i) != closing; {
		switch {
		case closing == ']': // an element has no key
		case same < len(like.Names) && p.atKey(i, like.Names[same]):
			i, same = r.skip(i+len(like.Names[same])+len("=")), same+1
		default:
			if same > 0 {
				p.keys = append(p.keys, like.Names[:same]...)
			}
			i, inJSON = r.key(i)
			like, same, words = unlike, 0, !inJSON
		}
		// After a string or a container, a word in an array is more likely a slip than a string.
		switch memory.ByteAt(p.Source, i) {
		case '{', '[':
			v, i = r.container(i, depth+1, inJSON && p.Profile == scalar.Generic) // a dense encoder writes "a b":[None]
			words = false
		case '"':
			v, i = p.quoted(i)
			words = false
		default:
			v, i = p.word(i)
			if r.loose {
				v, i, words = r.looseWord(v, inJSON, words, closing == '}')
			}
			if v.Kind == Absent || v.Kind > Bare {
				r.expected(int(v.At), "a value")
			}
		}
		if p.err != nil && (closing == ']' || v.Kind != Object && v.Kind != Array) {
			break
		}
		p.push(v)
		// An encoder puts one byte between two members, or none before the closing bracket.
		if c, next := memory.ByteAt(p.Source, i), memory.ByteAt(p.Source, i+1); (c == ',' || c == ' ' && closing == '}') && next > ',' && next != closing {
			i++
		} else if c != closing {
			i = r.separator(i, closing)
		}
	}
	switch {
	case closing == ']':
		v = p.closeArray(at, mark)
	case same > 0 && same == len(like.Names) && p.err == nil:
		v = p.closeArray(at, mark)
		v.Kind, v.N = Object, p.listNumber(like)
	default:
		if same > 0 {
			p.keys = append(p.keys, like.Names[:same]...)
		}
		p.keys = p.keys[:keys+len(p.stack)-mark] // after an error, the last may have no value
		v = p.closeObject(at, mark)
		if list := p.NameLists[v.N]; list.bare {
			*p.lastLike(at, depth) = list
		}
	}
	return v, min(i+1, p.end-1)
}

// unlike is the list of expected keys where none are expected.
var unlike = new(NameList)

// lastLike returns where the names are kept of the last object that had this depth, and started like the one at an offset.
func (p *Parser) lastLike(at, depth int) **NameList {
	word := memory.WordAt(p.Source, at+1)
	marks := scalar.Equal(word, '=') // marks^(marks-1) keeps the bytes up to the first of them
	return &p.lists.byFirstKey[(word&(marks^(marks-1))+uint64(depth))*0x9E3779B97F4A7C15>>(64-hashBits)]
}

// atKey reports whether a name and "=" stand at an offset.
func (p *Parser) atKey(i int, name string) bool {
	return i+len(name) < p.end && memory.Substring(p.Source, i, len(name)) == name && memory.ByteAt(p.Source, i+len(name)) == '='
}

// separator moves from the end of a member or an element to the next one, or to the closing bracket.
func (r *inlineReader) separator(end int, closing byte) int {
	i := r.skip(end)
	switch c := memory.ByteAt(r.Source, i); {
	case c == ',':
		i = r.skip(i + 1)
		if memory.ByteAt(r.Source, i) == closing && !r.repairs() {
			r.expected(i, "more after the comma")
		}
	case c != closing && (closing == ']' || i == end || c <= ' '):
		r.expected(i, "a comma or "+string(rune(closing)))
	}
	return i
}

// key pushes a key, moves past the sign after it, and reports whether that is a colon.
func (r *inlineReader) key(i int) (_ int, colon bool) {
	src := r.Source
	end, isQuoted := i+scalar.KeyLen(src[i:], scalar.Inline), src[i] == '"' || src[i] == '\''
	name := src[i:end]
	if end > i && src[end] == '=' && !r.lines {
		r.keys = append(r.keys, name)
		return r.skip(end + 1), false
	}
	if isQuoted {
		var v Value
		v, end = r.quoted(i)
		name, _ = r.String(&v)
	}
	// A line of the generic profile is never taken for a pair: after the string "{", it is a member.
	sign := r.skip(end)
	colon = src[sign] != '=' || end == i || r.lines && r.Profile == scalar.Generic
	if colon && !isQuoted {
		name, _, _ = strings.Cut(name, ":")
		sign = r.skip(i + len(name))
	}
	r.keys = append(r.keys, name)
	if colon && (src[sign] != ':' || !isQuoted && (name == "" || !r.repairs())) {
		r.expected(sign, "a key with =, or a quoted key with a colon,")
		return sign, colon
	}
	return r.skip(sign + 1), colon
}

// quoted reads a string in quotes of either kind.
func (r *inlineReader) quoted(i int) (Value, int) {
	if r.Source[i] == '"' {
		return r.Parser.quoted(i)
	}
	// Languages differ in their escapes, so there may be none.
	n := strings.IndexAny(r.Source[i+1:], "'\\\n")
	if !r.repairs() || r.Source[i+1+n] != '\'' {
		r.expected(i, "a string in double quotes")
		return Value{Kind: Text, At: uint32(i)}, i
	}
	return Value{Kind: Text, At: uint32(i + 1), N: uint32(n)}, i + n + len("''")
}

// word reads a token without quotes in an inline value, and returns the offset after it. It means what it
// does in a cell, except that an empty one is absent.
func (p *Parser) word(at int) (Value, int) {
	src, end := p.Source, at
	for {
		// Every byte that ends a token is below "-", or one of [\]^_{|}~. Subtracting "-" sets the top bit of
		// the first kind. Setting bit 0x20 makes the second kind 0x7B to 0x7F, whose top bit adding 5 sets.
		x := memory.WordAt(src, end)
		marks := ((x - '-'*scalar.Ones) | (x | 0x20*scalar.Ones + 5*scalar.Ones)) &^ x & scalar.Highs
		end += scalar.First(marks)
		if marks == 0 {
			continue
		}
		if scalar.EndsInlineToken[memory.ByteAt(src, end)] {
			break
		}
		end++
	}
	v := Value{Kind: bareKinds[memory.PairAt(src, at)], At: uint32(at), N: uint32(end - at)}
	switch {
	case v.N == 0:
		v.Kind = Absent
	case v.N == 1 || v.Kind == irregular:
		v = p.bare(at, end)
	case p.Token(&v) == scalar.JSONNull:
		v.Kind = Null
	}
	return v, end
}
