package reply

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// packJSON returns the JSON of as much of a graph as fits in budget tokens. out leads to the graph, through
// pointers and interfaces, and g is its copy. What is kept is whole, with the fields that have no role in a graph.
func packJSON(out any, g *graphwire.Graph, budget int, count func([]byte) int) (data []byte, err error) {
	if failure := graphwire.Err(g); failure != nil {
		return nil, fault.AsError(failure)
	}
	whole := reflect.ValueOf(out)
	for whole.Kind() != reflect.Struct {
		whole = whole.Elem()
	}
	fitted := graphwire.Cut(g, func(symbols, edges []int) bool {
		part := out
		if len(symbols) < len(g.Symbols) {
			part = subgraph(whole, symbols, edges)
		}
		text, failure := json.Marshal(part)
		if failure != nil {
			err = failure
		}
		if err != nil || count(text) > budget {
			return false
		}
		data = text
		return true
	})
	switch {
	case err != nil:
		return nil, err
	case !fitted:
		return nil, fmt.Errorf("the budget of %d tokens is too small for a graph without symbols", budget)
	}
	return data, nil
}

// subgraph returns a pointer to a copy of a graph that has only the given items, and no pack root.
func subgraph(whole reflect.Value, symbols, edges []int) any {
	part := clone(whole)
	members, _ := walker.Members(whole.Type())
	for _, m := range members {
		old, err := whole.FieldByIndexErr(m.Index)
		if err != nil {
			continue // behind a nil embedded pointer
		}
		switch m.Tag.Role {
		case tag.Symbols:
			ownField(part, m.Index).Set(pick(old, symbols))
		case tag.Edges:
			ownField(part, m.Index).Set(pick(old, edges))
		case tag.PackRoot:
			ownField(part, m.Index).SetZero()
		default:
		}
	}
	return part.Interface()
}

func clone(v reflect.Value) (pointer reflect.Value) {
	pointer = reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer
}

// ownField returns a field of the struct that v points to. It copies each struct that is embedded
// by pointer on the way, since the handler may share those.
func ownField(v reflect.Value, index []int) reflect.Value {
	v = v.Elem()
	for _, i := range index {
		if v.Kind() == reflect.Pointer {
			settable := reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // its type may be unexported
			settable.Set(clone(settable.Elem()))
			v = settable.Elem()
		}
		v = v.Field(i)
	}
	return v
}

func pick(items reflect.Value, indexes []int) reflect.Value {
	picked := reflect.MakeSlice(items.Type(), len(indexes), len(indexes))
	for to, from := range indexes {
		picked.Index(to).Set(items.Index(from))
	}
	return picked
}
