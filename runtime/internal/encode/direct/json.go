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
		tree.in, tree.delimiter, tree.indent = scalar.Inline, ' ', 0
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
	switch {
	case e.depth > e.maxDepth:
		return unusual
	case src[1] == '}':
		return len("{}")
	}
	t := &e.tree
	t.keys, t.rows = t.keys[:0], 0
	return e.addObject(src, 0, e.indent, min(deepestUsual, e.maxDepth-e.depth))
}

// jsonTree is what is known of the objects in a marshaler's JSON.
type jsonTree struct {
	keys []uint64 // the hashes of the keys in those that are open
	rows int      // how many have had a scalar
}

// These bound the work that is wasted on JSON that turns out not to be usual.
const deepestUsual, mostKeys = 32, 256

// addObject is addMembers for an object at an offset, which has a member, and may hold so many more levels.
func (e *Encoder) addObject(src string, at, indent, levels int) int {
	t, o, inline := &e.tree, e.out, e.in == scalar.Inline
	first, hasScalar := len(t.keys), false
	var seen uint64 // a bit for each key, so that most need no search
	for {
		// at is the brace or the comma before a member.
		end, hash := scanString(src, at+1)
		bit := uint64(1) << (hash >> 58)
		if end == unusual || memory.ByteAt(src, end) != ':' || seen&bit != 0 && (len(t.keys) > mostKeys || slices.Contains(t.keys[first:], hash)) {
			return unusual
		}
		seen, t.keys = seen|bit, append(t.keys, hash)
		key := memory.Substring(src, at+1, end-at-1)
		if name := memory.Substring(key, 1, len(key)-len(`""`)); scalar.IsKey(name, e.in) {
			key = name
		}
		if need := indent + len(key) + lineRoom; o.Lacks(need) && !o.grow(need) {
			return unusual
		}
		at = end + 1
		isEmpty := memory.ByteAt(src, at+1) == '}'
		switch p := o.pen().indent(indent); {
		case memory.ByteAt(src, at) != '{':
			o.keep(p.key(key).put('=', 1))
			if !hasScalar {
				hasScalar, t.rows = true, t.rows+1
			}
			at = e.addScalar(src, at)
		case levels <= 0:
			return unusual
		case !inline:
			o.keep(p.put(hashes, 3).key(key).put('\n', 1))
			if isEmpty {
				at += len("{}")
			} else {
				at = e.addObject(src, at, indent+nestedIndent, levels-1)
			}
		case isEmpty:
			o.keep(p.key(key).put('='|'{'<<8|'}'<<16|' '<<24, 4))
			at += len("{}")
		default:
			o.keep(p.key(key).put('='|'{'<<8, 2))
			at = e.addObject(src, at, 0, levels-1)
			if at != unusual && o.room(tokenRoom) {
				o.keep(o.pen().end('}').put(' ', 1))
			}
		}
		// Several objects with scalars might be the rows of a keyed table.
		switch c := memory.ByteAt(src, at); {
		case c == '}':
			t.keys = t.keys[:first]
			return at + 1
		case c != ',' || t.rows > 2:
			return unusual
		}
	}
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
