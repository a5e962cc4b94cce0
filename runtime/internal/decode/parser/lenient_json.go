package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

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

// atJSON reports whether the line that was peeked starts with a bracket or a brace.
func (p *Parser) atJSON() bool { return p.peek() >= 0 && isOpener(p.Source[p.pos]) }

func isOpener(c byte) bool { return c == '[' || c == '{' }

// JSONLen returns the length of the array or object that text starts with, or -1 if it does not end.
// It only matches brackets outside double quotes.
func JSONLen(text string) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"' || c == '\n':
			quoted = !quoted && c == '"'
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// hasTokens reports whether the line from i on is so many tokens with the delimiter between them.
func (p *Parser) hasTokens(i int, delimiter byte, want int) bool {
	for n := 1; ; n++ {
		i = p.skipBlanks(i)
		switch {
		case p.Source[i] == '"':
			i = p.afterName(i, 0)
		case delimiter == '|' && strings.HasPrefix(p.Source[i:], "^{"):
			i = p.outsideQuotes(i, delimiter)
		default:
			i = p.delimiter(i, delimiter)
		}
		if p.Source[i] != delimiter {
			return p.Source[i] == '\n' && n == want
		}
		i++
	}
}

// jsonValue reads JSON that stands in the place of GCF, inside so many containers, and returns the offset after it.
func (p *Parser) jsonValue(i, depth int, how reading) (Value, int) {
	p.allows(i, fault.MalformedLine, isJSON)
	if strings.HasPrefix(p.Source[i:], "[0]") {
		p.fail(i, fault.InvalidJSON, `[0] could be an empty list or a list of one zero; write [] for the first, or "name[1]: 0" or [ 0 ] for the second`)
	}
	r := inlineReader{Parser: p, reading: how}
	return r.container(i, depth+1, false)
}

const isJSON = "the value is JSON, not GCF"

// json reads the JSON at i and consumes its lines. A strict parser gives its error the code.
func (p *Parser) json(i int, code string) Value {
	if !p.Lenient {
		p.allows(i, code, isJSON)
		return Value{}
	}
	v, end := p.jsonValue(i, p.depth, reading{loose: true, lines: true, words: p.depth > 0 && JSONLen(p.line(i)) > 0})
	if p.Source[end] == ',' && p.depth > 0 {
		end++
	}
	if p.err == nil {
		p.endLine(end)
	}
	return v
}

// spreadsJSON reports whether the value after "=" is JSON that goes on in further lines. Within one line
// it is a valid string, which only a Go type can show to be more.
func (p *Parser) spreadsJSON(at int) bool {
	if p.err != nil || !isOpener(p.Source[at]) || JSONLen(p.line(at)) > 0 {
		return false
	}
	r, size := inlineReader{Parser: p, reading: reading{loose: true, lines: true}}, len(p.Values)
	r.container(at, p.depth+1, false)
	// No JSON gets through a whole line of GCF, so an error before that leaves a string.
	second := p.end - len(strings.TrimLeft(p.Source[p.lineEnd(at):p.end], " \t\r\n"))
	spreads := p.err == nil || second < p.end && (p.errAt > p.lineEnd(second) || p.errAt == p.end-1 && p.Source[p.errAt] == '\n')
	p.Values, p.err = p.Values[:size], nil
	return spreads
}

// Container reads a string that IsJSON, inside so many containers, and adds its members to the document. That must
// be a lenient one. The parser may be in mid-stream, or have an error already.
func (p *Parser) Container(token *Value, depth int) (Value, *fault.Error) {
	earlier, earlierAt, at, length := p.err, p.errAt, int(token.At), int(token.N)
	p.err = nil
	p.spend(at, valueSize*length+repairCost) // a constant is read again in each row
	v, end := p.jsonValue(at, depth, reading{loose: true, words: true})
	if end != at+length {
		p.fail(min(end, at+length), fault.InvalidJSON, "the JSON does not end where the value does")
	}
	err := p.placedError()
	if err != nil && err.Code != fault.LimitExceeded {
		err.Truncated = p.MayBeTruncated(token)
	}
	p.err, p.errAt = earlier, earlierAt
	return v, err
}

// seekJSON reports whether the line from i on has a bracket but not the tokens that it should have. Then
// JSON in it may hold the delimiter, and token looks for that.
func (p *Parser) seekJSON(i int, delimiter byte, want int) bool {
	if strings.ContainsAny(p.line(i), "[{") && !p.hasTokens(i, delimiter, want) {
		p.jsonUntil = p.lineEnd(i)
	}
	return i < p.jsonUntil
}

// atWholeJSON reports whether the token at i is such JSON. Once a bracket stays open no more is sought, which keeps a line linear.
func (p *Parser) atWholeJSON(i int, delimiter byte) bool {
	if !isOpener(p.Source[i]) {
		return false
	}
	n := JSONLen(p.Source[i:p.jsonUntil])
	if end := p.skipBlanks(i + max(n, 0)); n < 0 || end != p.jsonUntil && p.Source[end] != delimiter {
		p.jsonUntil = 0
	}
	return p.jsonUntil > 0 && (delimiter == ',' || strings.Contains(p.Source[i:i+n], "|"))
}

// booleans follows the padding of a lenient parser's source, as the text of True and False.
var booleans = scalar.True + scalar.False + strings.Repeat("\x00", textio.Padding)

// looseWord returns the bare token v as a model may mean it, or an absent value if it is in doubt, and the
// offset after it. Among JSON values, True, False and None are no strings. words says whether the array may have
// strings without quotes, before and after this token.
func (r *inlineReader) looseWord(v Value, inJSON, words, inObject bool) (_ Value, end int, _ bool) {
	at, end := int(v.At), int(v.At+v.N)
	if r.Source[at] == '\'' {
		v, end = r.quoted(at)
		return v, end, false
	}
	words = words || r.Profile != scalar.Generic
	for !inObject && strings.IndexByte(",[]{}\"\n", r.Source[end]) < 0 {
		end++
	}
	whole, literals := r.bare(at, r.trimBlanks(at, end)), inJSON || !words
	word := r.Token(&whole)
	valid := r.Profile != scalar.Generic && whole.N == v.N && !strings.HasPrefix(word, ".")
	switch {
	case word == scalar.True || word == scalar.False || scalar.IsNumber(word):
	case word == scalar.JSONNull || literals && word == "None":
		whole.Kind, valid = Null, valid && word != "None"
	case literals && (word == "True" || word == "False"):
		text := r.booleans + strings.Index(booleans, strings.ToLower(word))
		whole, valid = Value{Kind: Bare, At: uint32(text), N: whole.N, First: whole.At}, false
	case word == "" || !valid && (!words || strings.Trim(word, ".?") == "" || isElision(word)):
		whole.Kind = Absent
	}
	r.repaired = r.repaired || !valid
	return whole, at + len(word), words
}
