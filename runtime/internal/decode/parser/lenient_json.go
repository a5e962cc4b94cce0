package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// whole is container for JSON that stands in the place of GCF, where "[0]" may also be a count.
func (r *inlineReader) whole(depth int) Value {
	if strings.HasPrefix(r.p.Source[r.at:r.end], "[0]") {
		r.fail(fault.New(fault.InvalidJSON, `[0] could be an empty list or a list of one zero; write [] for the first, or "name[1]: 0" or [ 0 ] for the second`))
		return Value{}
	}
	return r.container(depth, false)
}

// looseWord moves past the bare token v as a model may mean it, and returns that, or an absent value if it
// is in doubt. Among literals, True, False and None are no strings.
func (r *inlineReader) looseWord(v Value, literals, words, inObject bool) Value {
	p, at, end := r.p, int(v.At), int(v.At+v.N)
	for !inObject && end < r.end && strings.IndexByte(",[]{}\"\n", p.Source[end]) < 0 {
		end++
	}
	whole := p.bare(at, p.trimBlanks(at, end))
	word := p.Token(&whole)
	valid := p.in != scalar.Generic && whole.N == v.N && !strings.HasPrefix(word, ".")
	r.at, r.repaired = at+len(word), r.repaired || !valid
	switch {
	case word == scalar.True || word == scalar.False || word == scalar.JSONNull || scalar.IsNumber(word):
	case literals && word == "None":
		whole.Kind, r.repaired = Null, true
	case literals && (word == "True" || word == "False"):
		whole, r.repaired = p.boolean(word == "True", at), true
	case !valid && (!words || strings.Trim(word, ".?") == "" || isElision(word)):
		return Value{}
	}
	return whole
}

// boolean returns a boolean that is spelled in another way at an offset. Its text goes after the source.
func (p *Parser) boolean(b bool, at int) Value {
	if p.booleans == 0 {
		p.booleans, p.Source = len(p.Source), p.Source+scalar.True+scalar.False+strings.Repeat("\x00", textio.Padding)
	}
	if b {
		return Value{Kind: Bare, At: uint32(p.booleans), N: uint32(len(scalar.True)), First: uint32(at)}
	}
	return Value{Kind: Bare, At: uint32(p.booleans + len(scalar.True)), N: uint32(len(scalar.False)), First: uint32(at)}
}

// jsonLines reads the JSON at an offset, and consumes its lines.
func (p *Parser) jsonLines(at int) Value {
	j := inlineReader{p: p, loose: true, lines: true, at: at, end: p.end, words: p.depth > 0 && JSONLen(p.line(at)) > 0}
	return p.endJSON(&j, j.whole(p.depth))
}

func (p *Parser) endJSON(j *inlineReader, v Value) Value {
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
	j, size := inlineReader{p: p, loose: true, lines: true, at: at, end: p.end}, len(p.Values)
	v := j.container(p.depth, false)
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
	j := inlineReader{p: p, loose: true, at: int(token.At), end: int(token.At + token.N), words: true}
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
