package walker

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// slot pairs a field that has a role with its counterpart in a Graph, a Symbol or an Edge.
type slot struct {
	location
	counterpart uintptr
	conversion
}

type slots []slot

func slotsOf(part roles.Part[reflect.Type]) slots {
	all := make(slots, len(part.Fields))
	for i, f := range part.Fields {
		counterpart, _ := holders[f.Role.Owner()].FieldByName(f.Counterpart())
		at, t := locate(part.Type, f.Index)
		all[i] = slot{at, counterpart.Offset, conversions[t.Kind()]}
	}
	return all
}

var holders = map[tag.Owner]reflect.Type{
	tag.Graph:  reflect.TypeFor[graphwire.Graph](),
	tag.Symbol: reflect.TypeFor[graphwire.Symbol](),
	tag.Edge:   reflect.TypeFor[graphwire.Edge](),
}

// toGraph copies from the user's struct at p to holder, which is g or one of its items.
func (s slots) toGraph(g *graphwire.Graph, holder, p rawmem.Address) {
	for i := range s {
		if at := s[i].find(p); at != nil {
			s[i].out(g, rawmem.Field(holder, s[i].counterpart), at)
		}
	}
}

func (s slots) fromGraph(g *graphwire.Graph, holder, p rawmem.Address) {
	for i := range s {
		s[i].in(g, s[i].reach(p), rawmem.Field(holder, s[i].counterpart))
	}
}

// conversion copies a value out of a field of the user's, and into one.
type conversion struct {
	out, in func(g *graphwire.Graph, to, from rawmem.Address)
}

var conversions = map[reflect.Kind]conversion{
	reflect.String:  {copyString, copyString},
	reflect.Float32: floatConversion[float32](),
	reflect.Float64: floatConversion[float64](),
	reflect.Int:     intConversion[int](),
	reflect.Int8:    intConversion[int8](),
	reflect.Int16:   intConversion[int16](),
	reflect.Int32:   intConversion[int32](),
	reflect.Int64:   intConversion[int64](),
	reflect.Uint:    intConversion[uint](),
	reflect.Uint8:   intConversion[uint8](),
	reflect.Uint16:  intConversion[uint16](),
	reflect.Uint32:  intConversion[uint32](),
	reflect.Uint64:  intConversion[uint64](),
	reflect.Uintptr: intConversion[uintptr](),
}

func copyString(_ *graphwire.Graph, to, from rawmem.Address) {
	*rawmem.As[string](to) = *rawmem.As[string](from)
}

func floatConversion[T float32 | float64]() conversion {
	return conversion{
		func(_ *graphwire.Graph, to, from rawmem.Address) {
			*rawmem.As[float64](to) = float64(*rawmem.As[T](from))
		},
		func(g *graphwire.Graph, to, from rawmem.Address) {
			graphwire.SetFloat(g, rawmem.As[T](to), *rawmem.As[float64](from))
		},
	}
}

func intConversion[T reader.Signed | reader.Unsigned]() conversion {
	return conversion{
		func(g *graphwire.Graph, to, from rawmem.Address) {
			graphwire.SetInt(g, rawmem.As[int](to), *rawmem.As[T](from))
		},
		func(g *graphwire.Graph, to, from rawmem.Address) {
			graphwire.SetInt(g, rawmem.As[T](to), *rawmem.As[int](from))
		},
	}
}
