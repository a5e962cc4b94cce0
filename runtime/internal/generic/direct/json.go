package direct

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// UsualJSON writes a marshaler's JSON in one pass if it is a plain string, null, or a tree of objects of which
// the planner would make nothing but sections. Otherwise it writes nothing and reports false, so it
// has no errors of its own. It takes no white space, and no escape but \" and \\.
func UsualJSON(e *Encoder, i int, data []byte) bool {
	src, dense := rawmem.String(data), e.in != scalar.Generic
	switch n := len(src); {
	case n < len(`""`):
		return false
	case src[0] == '"':
		body := src[1 : n-1]
		usual := src[n-1] == '"' && scan.UnescapedLen(body) == len(body) && (scan.IsASCII(body) || scan.ValidUTF8(body))
		if usual {
			e.String(i, body)
		}
		return usual
	case src == scalar.JSONNull:
		e.Null(i)
		return true
	case src[0] != '{', e.form == recorded, e.form == paths && !dense, e.form == atRoot && dense, !scan.ValidUTF8(src):
		return false
	}
	// With zeros after it, the JSON can be read in words and blocks, and every scan stops at its end.
	e.scratch = append(append(e.scratch[:0], src...), make([]byte, rawmem.Block)...)
	e.aside.Truncate(0)
	e.rawKeys = e.rawKeys[:0]
	j, indent := jsonTree{payload: e.payload, src: rawmem.String(e.scratch)}, e.bodyIndent()
	if !dense {
		if e.child == nil {
			e.addChild()
		}
		j.scalars = e.open(i, nil)
		j.scalars.out, j.scalars.form, j.scalars.next, j.scalars.delimiter = &e.aside, elements, 0, '\n'
	}
	if e.form == section {
		indent += nestedIndent
	}
	switch {
	case j.object(0, indent, e.depth) != len(src) || e.err != nil:
		return false
	case !e.enter(i):
	case !dense:
		if c := e.open(i, nil).startObject(true); c != nil {
			c.out.add(rawmem.String(e.aside.Bytes()))
		}
	case e.form >= row || e.seek(i):
		// Compact JSON is an inline value as it stands.
		e.addToken(src)
	}
	return true
}

// jsonTree checks JSON, and unless scalars is nil puts it aside as the members of a section. Each method
// takes the offset of what it reads, and returns the one after that, or unusual.
type jsonTree struct {
	*payload
	src     string
	scalars *Encoder // only puts a line feed after each
	rows    int      // how many objects have had a scalar
}

const unusual = 0

// A jsonKey is where a key is in the JSON, with its quotes.
type jsonKey struct{ from, to int }

// quoted reads a string.
func (j *jsonTree) quoted(at int) int {
	for at++; ; {
		n := scan.FirstEscaped(rawmem.WordAt(j.src, at))
		at += n
		switch c := j.src[at]; {
		case c == '"':
			return at + 1
		case n == 8:
		case c == '\\' && (j.src[at+1] == '"' || j.src[at+1] == '\\'):
			at += len(`\"`)
		default:
			return unusual
		}
	}
}

// object reads one that is inside depth containers.
func (j *jsonTree) object(at, indent, depth int) int {
	const widest = 64 // beyond this, looking for a repeated key needs an index
	src, base, hasScalar := j.src, len(j.rawKeys), false
	switch {
	case depth >= j.maxDepth:
		return unusual
	case src[at+1] == '}':
		return at + len("{}")
	}
	var seen uint64
	for {
		start := at + 1
		if src[start] != '"' {
			return unusual
		}
		for at = start + 1; ; at += 8 {
			if n := scan.FirstEscaped(rawmem.WordAt(src, at)); n < 8 {
				at += n + 1
				break
			}
		}
		if src[at-1] != '"' {
			at = j.quoted(start)
		}
		if at == unusual || src[at] != ':' || len(j.rawKeys)-base == widest {
			return unusual
		}
		// Each string has one spelling here, so keys can be compared as they stand.
		key := src[start:at]
		hash := uint64(1) << ((len(key) + 7*int(src[at-2])) & 63)
		if seen&hash != 0 && slices.ContainsFunc(j.rawKeys[base:], func(k jsonKey) bool { return src[k.from:k.to] == key }) {
			return unusual
		}
		seen, j.rawKeys = seen|hash, append(j.rawKeys, jsonKey{start, at})
		at++
		if j.scalars != nil && !j.member(key, indent, src[at] == '{') {
			return unusual
		}
		switch {
		case src[at] != '{':
			at, hasScalar = j.scalar(at), true
		case src[at+1] == '}' && depth+1 < j.maxDepth:
			at += len("{}")
		default:
			at = j.object(at, indent+nestedIndent, depth+1)
		}
		if at == unusual || src[at] != ',' {
			break
		}
	}
	j.rawKeys = j.rawKeys[:base]
	// Several objects with scalars might be the rows of a keyed table.
	if hasScalar {
		j.rows++
	}
	if at == unusual || src[at] != '}' || j.rows > 2 {
		return unusual
	}
	return at + 1
}

// member starts the line of one, whose key is given in quotes.
func (j *jsonTree) member(key string, indent int, isObject bool) bool {
	o := &j.aside
	if need := indent + len(key) + lineRoom; o.Lacks(need) && !o.grow(need) {
		return false
	}
	if name := key[1 : len(key)-1]; scalar.IsBareKey(name) {
		key = name
	}
	if p := o.pen().indent(indent); isObject {
		o.keep(p.put(hashes, 3).key(key).put('\n', 1))
	} else {
		o.keep(p.key(key).put('=', 1))
	}
	return true
}

// scalar reads a string without escapes, a literal or a small integer.
func (j *jsonTree) scalar(at int) int {
	e, end := j.scalars, at+max(strings.IndexAny(j.src[at:], ",}"), 0)
	if j.src[at] == '"' {
		end = max(j.quoted(at), at)
	}
	token := j.src[at:end]
	n, isInteger := scalar.SmallUint(token)
	isString := strings.HasPrefix(token, `"`) && !strings.Contains(token, `\`)
	switch {
	case !isString && !isInteger && token != scalar.JSONNull && token != scalar.True && token != scalar.False:
		return unusual
	case e == nil:
	case isString:
		e.String(0, token[1:len(token)-1])
	case isInteger:
		e.Uint(0, n)
	case token == scalar.JSONNull:
		e.Null(0)
	default:
		e.Bool(0, token == scalar.True)
	}
	return end
}
