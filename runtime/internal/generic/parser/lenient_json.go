package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// jsonReader adds a JSON value to the document. It also takes what has one meaning though JSON forbids
// it: a comma before a closing bracket, keys without quotes, single quotes, True, False and None.
type jsonReader struct {
	p        *Parser
	at, end  int
	words    bool // an array may hold strings without quotes
	inObject bool // there True, False and None are no such strings
	// err has no place yet, since finding the line of each attempt that fails would take quadratic time.
	err *fault.Error
}

func (j *jsonReader) fail(err *fault.Error) {
	if j.err == nil {
		j.err = err
	}
}

// next moves past whitespace and returns the byte there, or 0 at the end and after an error.
func (j *jsonReader) next() byte {
	for ; j.at < j.end && j.err == nil; j.at++ {
		if c := j.p.Source[j.at]; !isBlank(c) && c != '\n' {
			return c
		}
	}
	return 0
}

func (j *jsonReader) accept(c byte) bool {
	if j.next() != c {
		return false
	}
	j.at++
	return true
}

func (j *jsonReader) expected(what string) {
	j.next()
	if j.at < j.end {
		rest := j.p.Source[j.at:min(j.end, j.at+longToken/2)]
		rest, _, _ = strings.Cut(strings.ToValidUTF8(rest, ""), "\n")
		j.fail(fault.New(fault.InvalidJSON, "the JSON has %s where %s is expected", fault.Excerpt(rest), what))
		return
	}
	err := fault.New(fault.InvalidJSON, "the JSON ends where %s is expected", what)
	err.Truncated = j.end == j.p.end
	j.fail(err)
}

// whole is container for JSON that stands in the place of GCF, where "[0]" may also be a count.
func (j *jsonReader) whole(depth int) Value {
	if strings.HasPrefix(j.p.Source[j.at:j.end], "[0]") {
		j.fail(fault.New(fault.InvalidJSON, `[0] could be an empty list or a list of one zero; write [] for the first, or "name[1]: 0" or [ 0 ] for the second`))
		return Value{}
	}
	return j.container(depth)
}

// container reads the array or object that comes next. After an error it holds what was complete.
func (j *jsonReader) container(depth int) Value {
	p, at, mark := j.p, j.at, len(j.p.stack)
	closing, object := p.Source[at]+2, p.Source[at] == '{' // in ASCII, two after either opening bracket
	if depth >= p.config.MaxDepth {
		j.fail(p.config.DepthError())
	}
	j.at++
	words, outer := j.words && !object, j.inObject
	j.inObject = outer || object
	for j.err == nil && !j.accept(closing) {
		var name string
		if object {
			name = j.key()
		}
		words = words && strings.IndexByte(`"'[{`, j.next()) < 0
		v := j.value(depth+1, words)
		if j.err != nil && (!object || v.Kind < Object) {
			break
		}
		p.stack = append(doubled(p.stack, 1), v)
		if object {
			p.keys = append(p.keys, name)
		}
		if !j.accept(',') && j.next() != closing {
			j.expected("a comma or " + string(rune(closing)))
		}
	}
	j.inObject = outer
	if !object {
		return p.closeArray(at, mark)
	}
	keys := p.keys[len(p.keys)-(len(p.stack)-mark):]
	list, repeat := p.nameList(keys)
	if repeat != none {
		j.at, j.err = p.Offset(&p.stack[mark+repeat]), duplicate(keys[repeat])
	}
	v := p.closeArray(at, mark)
	v.Kind, v.N = Object, list
	p.popKeys(len(keys))
	return v
}

func (j *jsonReader) key() (name string) {
	if c := j.next(); c == '"' || c == '\'' {
		v := j.quoted()
		name, _ = j.p.String(&v)
	} else if n := scalar.BareKeyLen(j.p.Source[j.at:j.end]); n > 0 {
		name, j.at = j.p.Source[j.at:j.at+n], j.at+n
	} else {
		j.expected("a key")
	}
	if !j.accept(':') {
		j.expected("a colon")
	}
	return name
}

func (j *jsonReader) quoted() Value {
	rest, v := j.p.Source[j.at:j.end], Value{Kind: Text, At: uint32(j.at + 1)}
	if rest[0] == '\'' {
		// Languages differ in their escapes, so there may be none.
		n := strings.IndexAny(rest[1:], "'\\\n")
		if n < 0 || rest[1+n] != '\'' {
			j.expected("a string in double quotes")
			return v
		}
		v.N, j.at = uint32(n), j.at+n+len("''")
		return v
	}
	n, escaped, err := scalar.ScanQuoted(rest, true)
	j.at += n
	if err != nil {
		j.fail(err)
		return v
	}
	if escaped {
		v.Kind = Escaped
	}
	v.N = uint32(n - len(`""`))
	return v
}

// value reads any value. Among words, one without quotes means what it does in an inline array.
func (j *jsonReader) value(depth int, words bool) Value {
	switch j.next() {
	case '[', '{':
		return j.container(depth)
	case '"', '\'':
		return j.quoted()
	}
	p, at := j.p, j.at
	end := at
	for end < j.end && strings.IndexByte(",[]{}\"\n", p.Source[end]) < 0 {
		end++
	}
	v := p.bare(at, p.trimBlanks(at, end))
	literal := !words || j.inObject
	switch word := p.Token(&v); {
	case j.err != nil:
	case word == scalar.True || word == scalar.False || scalar.IsNumber(word):
	case word == "null" || word == "None" && literal:
		v.Kind = Null
	case (word == "True" || word == "False") && literal:
		v = p.boolean(word == "True", at)
	case !words || v.Kind == Absent || v.Kind > Bare || strings.Trim(word, ".?") == "" || isElision(word):
		j.expected("a value")
		return v
	}
	j.at = end
	return v
}

// boolean returns a boolean that is spelled in another way at an offset. Its text goes after the source.
func (p *Parser) boolean(b bool, at int) Value {
	if p.booleans == 0 {
		p.booleans, p.Source = len(p.Source), p.Source+scalar.True+scalar.False+strings.Repeat("\x00", source.Padding)
	}
	if b {
		return Value{Kind: Bare, At: uint32(p.booleans), N: uint32(len(scalar.True)), First: uint32(at)}
	}
	return Value{Kind: Bare, At: uint32(p.booleans + len(scalar.True)), N: uint32(len(scalar.False)), First: uint32(at)}
}

// jsonLines reads the JSON at an offset, and consumes its lines.
func (p *Parser) jsonLines(at int) Value {
	j := jsonReader{p: p, at: at, end: p.end, words: p.depth > 0 && JSONLen(p.line(at)) > 0}
	return p.endJSON(&j, j.whole(p.depth))
}

func (p *Parser) endJSON(j *jsonReader, v Value) Value {
	switch {
	case j.err != nil:
		p.report(j.at, j.err)
	case p.Source[j.at] == ',' && p.depth > 0:
		p.endLine(j.at + 1)
	default:
		p.endLine(j.at)
	}
	return v
}

// jsonSpread reads the value after "=" if it is JSON that goes on in further lines. Within one line
// it is a valid string, which only a Go type can show to be more.
func (p *Parser) jsonSpread(at int) (Value, bool) {
	if !isOpener(p.Source[at]) || JSONLen(p.line(at)) > 0 {
		return Value{}, false
	}
	j, size := jsonReader{p: p, at: at, end: p.end}, len(p.Values)
	v := j.container(p.depth)
	// No JSON gets through a whole line of GCF, so an error before that leaves a string.
	second := p.end - len(strings.TrimLeft(p.Source[p.lineEnd(at):p.end], " \t\r\n"))
	if j.err != nil && (second == p.end || j.at <= p.lineEnd(second)) {
		p.Values = p.Values[:size]
		return Value{}, false
	}
	p.allows(at, fault.MalformedLine, jsonValue)
	return p.endJSON(&j, v), true
}

// jsonToken reads the text of a scalar as JSON. It leaves the parser as it is, which may be in mid-stream.
func (p *Parser) jsonToken(token Value, depth int) (Value, *fault.Error) {
	// A constant is read again in each row.
	if !p.Spend(valueSize*int(token.N) + repairCost) {
		return Value{}, p.Locate(p.config.OutputError(), &token)
	}
	j := jsonReader{p: p, at: int(token.At), end: int(token.At + token.N), words: true}
	v := j.whole(depth)
	j.next()
	if j.at < j.end {
		j.expected("the end of the value")
	}
	if j.err != nil {
		j.err.Truncated = p.MayBeTruncated(&token)
		return Value{}, p.origin.Place(j.err, p.Source, j.at)
	}
	p.Repairs.Note(int(token.At), jsonValue)
	return v, nil
}
