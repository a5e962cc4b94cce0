package reply

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// packJSON returns the JSON of as much of a graph as fits in the budget. out leads to the graph, through
// pointers and interfaces, and g is its copy. What is kept is whole, with the fields that have no role in a graph.
func packJSON(out any, g *graphwire.Graph, budget config.Budget) ([]byte, error) {
	if failure := graphwire.Err(g); failure != nil {
		return nil, fault.AsError(failure)
	}
	data, err := json.Marshal(out)
	if err != nil || budget.Count(data) <= budget.Tokens {
		return data, err
	}
	whole := reflect.ValueOf(out)
	for whole.Kind() != reflect.Struct {
		whole = whole.Elem()
	}
	symbols, edges := graphwire.Ranks(g)
	fitted := len(symbols) > 0 && fit.Boundary(0, len(symbols)-1, func(n int) bool {
		text, _ := json.Marshal(subgraph(whole, below(symbols, n), below(edges, n))) // all of it has been marshaled
		if budget.MoreSymbols != nil {
			text = withCutMember(text, graphwire.CutNote(n, len(symbols), budget.MoreSymbols))
		}
		fits := budget.Count(text) <= budget.Tokens
		if fits {
			data = text
		}
		return fits
	}) >= 0
	if !fitted {
		return nil, fmt.Errorf("the budget of %d tokens is too small for a graph without symbols", budget.Tokens)
	}
	return data, nil
}

// below returns the indexes of the ranks that are less than n.
func below(ranks []int, n int) (indexes []int) {
	for i, rank := range ranks {
		if rank < n {
			indexes = append(indexes, i)
		}
	}
	return indexes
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
