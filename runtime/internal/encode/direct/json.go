package direct

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// UsualJSON writes a marshaler's JSON in one pass if it is a plain string, null, or a tree of objects of which
// the planner would make nothing but sections. Otherwise it writes nothing and reports false, so it
// has no errors of its own. It takes no white space, and no escape but \" and \\.
func UsualJSON(e *Encoder, i int, data []byte) bool {
	src, dense := memory.String(data), e.in != scalar.Generic
	switch n := len(src); {
	case n < len(`""`):
		return false
	case src[0] == '"':
		body := src[1 : n-1]
		usual := src[n-1] == '"' && scalar.UnescapedLen(body) == len(body) && (scalar.IsASCII(body) || scalar.ValidUTF8(body))
		if usual {
			e.String(i, body)
		}
		return usual
	case src == scalar.JSONNull:
		e.Null(i)
		return true
	case src[0] != '{', e.form == recorded, e.form == paths && !dense, e.form == atRoot && dense, !scalar.ValidUTF8(src):
		return false
	}
	// With zeros after it, the JSON can be read in words and blocks, and every scan stops at its end.
	e.scratch = append(append(e.scratch[:0], src...), make([]byte, memory.Block)...)
	e.aside.Truncate(0)
	if e.child == nil {
		e.addChild()
	}
	// This Encoder only puts a delimiter after each scalar.
	tree := e.open(i, nil)
	tree.out, tree.form, tree.next, tree.delimiter, tree.indent = &e.aside, elements, 0, '\n', e.bodyIndent()
	if dense {
		tree.in, tree.delimiter = scalar.Inline, ' '
	} else if e.form == section {
		tree.indent += nestedIndent
	}
	if tree.addMembers(memory.String(e.scratch)) != len(src) || e.err != nil {
		return false
	}
	if e.enter(i) {
		if c := e.open(i, nil).startObject(!dense); c != nil {
			c.out.add(memory.String(e.aside.Bytes()))
			c.End()
		}
	}
	return true
}

// unusual stands for an offset in JSON that is not taken.
const unusual = 0

// addMembers writes those of the object that src starts with, and returns the offset after it. src is padded.
func (e *Encoder) addMembers(src string) (at int) {
	var (
		open  [32]jsonObject
		keys  [256]uint64 // the hashes of the keys in the open objects
		depth = 0
		count = 0 // of those
		rows  = 0 // how many objects have had a scalar
	)
	deepest, o, inline := min(len(open), e.maxDepth-e.depth+1), e.out, e.in == scalar.Inline
	if deepest <= 0 {
		return unusual
	}
	if src[1] == '}' {
		return len("{}")
	}
	for {
		// at is the brace or the comma before a member.
		start := at + 1
		var hash uint64
		at, hash = scanString(src, start)
		top, bit := &open[depth%len(open)], uint64(1)<<(hash>>58)
		if at == unusual || memory.ByteAt(src, at) != ':' || count == len(keys) || top.keys&bit != 0 && slices.Contains(keys[top.first:count], hash) {
			return unusual
		}
		top.keys, keys[uint8(count)], count = top.keys|bit, hash, count+1
		key, indent := memory.Substring(src, start, at-start), e.indent+depth*nestedIndent
		if name := memory.Substring(key, 1, len(key)-len(`""`)); scalar.IsKey(name, e.in) {
			key = name
		}
		if need := indent + len(key) + lineRoom; o.Lacks(need) && !o.grow(need) {
			return unusual
		}
		at++
		isObject := memory.ByteAt(src, at) == '{'
		isEmpty := isObject && memory.ByteAt(src, at+1) == '}'
		switch p := o.pen(); {
		case isObject && depth+1 == deepest:
			return unusual
		case !isObject:
			if !inline {
				p = p.indent(indent)
			}
			o.keep(p.key(key).put('=', 1))
			// Several objects with scalars might be the rows of a keyed table.
			if at = e.addScalar(src, at); !top.hasScalar {
				top.hasScalar, rows = true, rows+1
			}
		case !inline:
			o.keep(p.indent(indent).put(hashes, 3).key(key).put('\n', 1))
		case isEmpty:
			o.keep(p.key(key).put('='|'{'<<8|'}'<<16|' '<<24, 4))
		default:
			o.keep(p.key(key).put('='|'{'<<8, 2))
		}
		if isEmpty {
			at += len("{}")
		} else if isObject {
			depth++
			open[depth%len(open)] = jsonObject{first: count}
			continue
		}
		for ; memory.ByteAt(src, at) == '}'; at++ {
			if depth == 0 {
				return at + 1
			}
			if inline && o.room(tokenRoom) {
				o.keep(o.pen().end('}').put(' ', 1))
			}
			count, depth = open[depth%len(open)].first, depth-1
		}
		if memory.ByteAt(src, at) != ',' || rows > 2 {
			return unusual
		}
	}
}

// jsonObject is one that is open.
type jsonObject struct {
	first     int    // where the hashes of its keys start
	keys      uint64 // a bit for each of those, so that most need no search
	hasScalar bool
}

// scanString returns the offset after the string that starts at an offset of src, and a hash of it. Each string
// that it takes has one spelling, so two keys differ if their hashes do.
func scanString(src string, at int) (end int, hash uint64) {
	const odd = 0x9E3779B97F4A7C15
	if memory.ByteAt(src, at) != '"' {
		return unusual, 0
	}
	for at++; ; at += len(`\"`) {
		word := memory.WordAt(src, at)
		for ; !scalar.HasEscaped(word); word = memory.WordAt(src, at) {
			hash, at = bits.RotateLeft64(hash, 5)^word, at+8
		}
		n := scalar.FirstEscaped(word)
		hash, at = (bits.RotateLeft64(hash, 5)^word<<(64-8*uint(n)))*odd, at+n
		switch c := memory.ByteAt(src, at); {
		case c == '"':
			return at + 1, hash
		case c != '\\' || src[at+1] != '"' && src[at+1] != '\\':
			return unusual, 0
		}
	}
}

// addScalar writes a string without escapes, a literal or a small integer, and returns the offset after it.
func (e *Encoder) addScalar(src string, at int) int {
	end, _ := scanString(src, at)
	if end == unusual {
		end = at + max(strings.IndexAny(src[at:], ",}"), 0)
	} else if body := src[at+1 : end-1]; !strings.Contains(body, `\`) {
		e.String(0, body)
		return end
	}
	token := src[at:end]
	switch n, isInteger := scalar.SmallUint(token); {
	case isInteger:
		e.Uint(0, n)
	case token == scalar.JSONNull:
		e.Null(0)
	case token == scalar.True || token == scalar.False:
		e.Bool(0, token == scalar.True)
	default:
		return unusual
	}
	return end
}
