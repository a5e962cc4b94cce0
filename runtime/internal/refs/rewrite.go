package refs

import (
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// rewriter records a value again, with its definitions.
type rewriter struct {
	w    *record.Writer
	mark string
	text []byte // a buffer for one string
}

// rewrite gives w the definitions, strings first, and then the value.
func (r *rewriter) rewrite(texts []*text, values []*value) {
	if !record.BeginMembers(r.w) {
		return
	}
	next := 0
	for _, t := range texts {
		if t.base == t {
			t.number, next = next, next+1
			record.Key(r.w, r.reference(t.number))
			r.w.String(scalar.Unescape(t.content))
		}
	}
	r.defineValues(values, next)
	if root := values[len(values)-1]; root.isObject() {
		r.writeMembers(root, true)
	} else {
		record.Key(r.w, r.mark+header.ReferencesRoot)
		r.write(root)
	}
	record.EndMembers(r.w)
}

// defineValues writes the definitions of containers, with the objects of one kind in a table if that pays.
func (r *rewriter) defineValues(all []*value, firstNumber int) {
	defined := slices.DeleteFunc(slices.Clone(all), func(v *value) bool { return !v.referred })
	slices.SortStableFunc(defined, func(a, b *value) int { return a.kind.index - b.kind.index })
	perKind := map[*kind]int{}
	for i, v := range defined {
		v.number = firstNumber + i
		perKind[v.kind]++
	}
	for len(defined) > 0 {
		first, n := defined[0], perKind[defined[0].kind]
		table := float32(n-1)*first.kind.price >= tablePrice
		if table {
			record.Key(r.w, r.reference(first.number)+"-"+r.reference(first.number+n-1))
			if !record.BeginMembers(r.w) {
				return
			}
		}
		for _, v := range defined[:n] {
			record.Key(r.w, r.reference(v.number))
			r.write(v)
		}
		if table {
			record.EndMembers(r.w)
		}
		defined = defined[n:]
	}
}

func (r *rewriter) reference(number int) string { return string(r.appendReference(nil, number)) }

func (r *rewriter) appendReference(dst []byte, number int) []byte {
	return strconv.AppendInt(append(dst, r.mark...), int64(number), 10)
}

func (r *rewriter) write(v *value) {
	if v.isObject() && r.w.Object(v.node.Shape) || !v.isObject() && r.w.Array() {
		r.writeMembers(v, false)
		r.w.End()
	}
}

// writeMembers copies the cells of v, but for those that become references. Those of a root object
// follow the definitions in an object without a shape, so they are named one by one.
func (r *rewriter) writeMembers(v *value, named bool) {
	containers, strings := v.containers, v.strings
	for i, c := range v.level.Cells[v.node.First:][:v.node.Count] {
		if named && c.Ref == record.Omitted {
			continue
		}
		if named {
			record.Key(r.w, v.node.Shape.Names[i])
		}
		switch at := v.node.First + uint32(i); {
		case c.IsContainer():
			if m := containers[0]; m.refers {
				r.refer(m.number, "")
			} else {
				r.write(m.value)
			}
			containers = containers[1:]
		case len(strings) > 0 && strings[0].cell == at:
			if t := strings[0]; t.base != nil {
				r.refer(t.base.number, t.content[len(t.base.content):])
			} else {
				record.Token(r.w, v.level.Token(at))
			}
			strings = strings[1:]
		case c.Ref == record.Omitted:
			r.w.Omit()
		default:
			record.Token(r.w, v.level.Token(at))
		}
	}
}

// refer writes a reference, and the escaped rest of a string that starts with its definition.
func (r *rewriter) refer(number int, rest string) {
	r.text = scalar.AppendUnescaped(r.appendReference(r.text[:0], number), rest)
	r.w.String(memory.String(r.text))
}
