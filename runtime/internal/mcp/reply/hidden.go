package reply

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/pool"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// JSONShowsMore reports whether the type of v reaches a field that only JSON sends, or the type of a value in
// one of its interfaces does. It takes v as json.Marshal would: a pointer makes it addressable.
func JSONShowsMore(v any) bool { return search{seen: map[reference]bool{}}.value(reflect.ValueOf(v)) }

// namesDiffer is JSONShowsMore, and also reports a field that has another name in GCF.
func namesDiffer(v any) bool {
	return search{seen: map[reference]bool{}, renames: true}.value(reflect.ValueOf(v))
}

// site is a type in a place. encoding/json calls a pointer method only on an addressable value.
type site struct {
	typ         reflect.Type
	addressable bool
}

type verdict struct {
	hides   bool
	renames bool
	dynamic bool // an interface is reached, so that values have to be searched
}

var verdicts pool.Memo[site, verdict]

func newVerdict(s site) (v verdict) {
	v.add(s, map[site]bool{})
	return v
}

func (v *verdict) add(s site, seen map[site]bool) {
	if seen[s] {
		return
	}
	seen[s] = true
	t := s.typ
	switch kind := t.Kind(); {
	case kind == reflect.Interface:
		v.dynamic = true
	case walker.HandWritten(t):
		v.hides = true
	case walker.Marshals(t) && !s.addressable && !walker.HasMarshaler(t):
		// GCF always calls the method. Where JSON does not, it shows what the method may be there to hide.
		v.hides = true
	case walker.AlwaysMarshals(t):
	case kind == reflect.Pointer, kind == reflect.Slice:
		v.add(site{t.Elem(), true}, seen)
	case kind == reflect.Array:
		v.add(site{t.Elem(), s.addressable}, seen)
	case kind == reflect.Map:
		v.add(site{t.Elem(), false}, seen)
	case kind == reflect.Struct:
		m := structs.Get(t, newMembers)
		v.hides, v.renames = v.hides || m.surplus, v.renames || m.renamed
		for _, f := range m.inJSON {
			v.add(s.field(f.Index), seen)
		}
	}
}

func (s site) field(index []int) site {
	for _, i := range index {
		if s.typ.Kind() == reflect.Pointer {
			s = site{s.typ.Elem(), true}
		}
		s.typ = s.typ.Field(i).Type
	}
	return s
}

type members struct {
	inJSON  []fields.Field
	surplus bool // one of them is not in GCF
	renamed bool // one of them has another name there
}

var structs pool.Memo[reflect.Type, members]

func newMembers(t reflect.Type) members {
	inGCF, inJSON := walker.Members(t)
	m := members{inJSON: inJSON}
	for _, j := range inJSON {
		i := slices.IndexFunc(inGCF, func(g fields.Field) bool { return slices.Equal(g.Index, j.Index) })
		m.surplus, m.renamed = m.surplus || i < 0, m.renamed || i >= 0 && inGCF[i].Name != j.Name
	}
	return m
}

type search struct {
	seen    map[reference]bool // the pointers, maps and slices that have been followed, since a value may be cyclic
	renames bool               // they count as well
}

type reference struct {
	typ    reflect.Type
	to     rawmem.Address
	length int
}

func (s search) value(v reflect.Value) bool {
	if !v.IsValid() {
		return false
	}
	known := verdicts.Get(site{v.Type(), v.CanAddr()}, newVerdict)
	if found := known.hides || s.renames && known.renames; found || !known.dynamic || s.repeats(v) {
		return found
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return s.value(v.Elem())
	case reflect.Struct:
		return slices.ContainsFunc(structs.Get(v.Type(), newMembers).inJSON, func(f fields.Field) bool {
			field, err := v.FieldByIndexErr(f.Index)
			return err == nil && s.value(field)
		})
	default:
		for _, element := range v.Seq2() {
			if s.value(element) {
				return true
			}
		}
		return false
	}
}

func (s search) repeats(v reflect.Value) bool {
	r := reference{typ: v.Type()}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map:
		r.to = v.UnsafePointer()
	case reflect.Slice:
		r.to, r.length = v.UnsafePointer(), v.Len()
	default:
		return false
	}
	seen := s.seen[r]
	s.seen[r] = true
	return seen
}
