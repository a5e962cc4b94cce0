package refs

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// rewriter records the value again, with its definitions.
type rewriter struct {
	w       *writer.Writer
	mark    string
	spec35  bool
	defined []uint32 // the values that have a definition, in their order
	labels  []byte   // the names of the definitions
	text    []byte
}

func (r *rewriter) reset() { r.w, r.defined, r.labels = nil, r.defined[:0], r.labels[:0] }

// rewrite gives w the definitions, strings first, and then the value.
func (s *sharer) rewrite(w *writer.Writer, mark string) {
	s.w, s.mark = w, mark
	if !writer.BeginMembers(w) {
		return
	}
	s.defineValues(s.defineTexts())
	root := &s.list[len(s.list)-1]
	if root.kind == 0 {
		writer.Key(w, mark+header.ReferencesRoot)
		s.write(root)
	} else {
		for i, name := range root.node.Shape.Names {
			if root.level.Cells[root.node.First+uint32(i)].Ref != record.Omitted {
				writer.Key(w, name)
			}
		}
		s.writeMembers(root, false)
	}
	writer.EndMembers(w)
}

// defineTexts writes the definitions of strings, and returns the next number.
func (s *sharer) defineTexts() (next uint32) {
	for _, nodes := range s.byStep {
		for _, i := range nodes {
			if n := &s.nodes[i]; n.base == i {
				n.number = next
				writer.Key(s.w, s.label(next, next))
				s.writeText(i, noText)
				next++
			}
		}
	}
	return next
}

// defineValues writes the definitions of containers, with the objects of one kind in a table if that pays.
func (s *sharer) defineValues(next uint32) {
	for i := range s.list {
		if s.list[i].referred {
			s.defined = append(s.defined, uint32(i))
		}
	}
	slices.SortFunc(s.defined, func(a, b uint32) int { return cmp.Or(cmp.Compare(s.list[a].kind, s.list[b].kind), cmp.Compare(a, b)) })
	for i, v := range s.defined {
		s.list[v].number = next + uint32(i)
		s.kinds[s.list[v].kind].defined++
	}
	for rest := s.defined; len(rest) > 0; {
		first := &s.list[rest[0]]
		alike := rest[:1]
		if k := &s.kinds[first.kind]; first.kind != 0 && float32(k.defined-1)*k.price >= tablePrice {
			alike = rest[:k.defined]
		}
		rest = rest[len(alike):]
		writer.Key(s.w, s.label(first.number, first.number+uint32(len(alike))-1))
		if len(alike) == 1 {
			s.write(first)
		} else if writer.BeginMembers(s.w) {
			for _, i := range alike {
				writer.Key(s.w, s.label(s.list[i].number, s.list[i].number))
				s.write(&s.list[i])
			}
			writer.EndMembers(s.w)
		}
	}
}

// label returns the name of the definitions from one number to another.
func (r *rewriter) label(first, last uint32) string {
	start := len(r.labels)
	r.labels = r.appendReference(r.labels, first)
	if last != first {
		r.labels = r.appendReference(append(r.labels, '-'), last)
	}
	return rawmem.String(r.labels[start:])
}

func (r *rewriter) appendReference(dst []byte, number uint32) []byte {
	return strconv.AppendUint(append(dst, r.mark...), uint64(number), 10)
}

func (s *sharer) write(v *value) {
	if v.kind == 0 && s.w.Array() || v.kind != 0 && s.w.Object(v.node.Shape) {
		s.writeMembers(v, true)
		s.w.End()
	}
}

// writeMembers copies the cells of v, but for those that become references.
func (s *sharer) writeMembers(v *value, omitted bool) {
	at := v.node.First
	for _, e := range s.edges[v.from:v.to] {
		base := noText
		if e.isText {
			base = s.baseOf(e.target)
			if base == noText {
				continue
			}
		}
		writer.CopyScalars(s.w, v.level, at, e.cell, omitted)
		at = e.cell + 1
		switch {
		case e.isText:
			s.writeText(e.target, base)
		case e.refers:
			s.text = s.appendReference(s.text[:0], s.list[e.target].number)
			s.w.String(rawmem.String(s.text))
		default:
			s.write(&s.list[e.target])
		}
	}
	writer.CopyScalars(s.w, v.level, at, v.node.First+v.node.Count, omitted)
}

// writeText writes the string of a node as a reference to base, unless that is noText, and the rest.
func (s *sharer) writeText(node, base uint32) {
	rest := s.textIndex.Names()[node]
	s.text = s.text[:0]
	if base != noText {
		s.text, rest = s.appendReference(s.text, s.nodes[base].number), rest[len(s.textIndex.Names()[base]):]
	}
	s.text = scalar.AppendUnescaped(s.text, rest)
	s.w.String(rawmem.String(s.text))
}
