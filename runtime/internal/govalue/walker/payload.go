package walker

import (
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// maxRootPointers bounds the search for a graph behind pointers, which may form a cycle.
const maxRootPointers = 8

// GraphOf returns v as a Graph for the caller to release, or nil if v is not of a graph type.
func GraphOf(v any, c *config.Config) (*graphwire.Graph, *fault.Error) {
	value := reflect.ValueOf(v)
	for i := 0; i < maxRootPointers && (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface); i++ {
		value = value.Elem()
	}
	if value.Kind() != reflect.Struct {
		return nil, nil
	}
	root, err := Root(value.Type())
	if err != nil || root.ToGraph == nil {
		return nil, err
	}
	if value.CanAddr() {
		value = value.Addr()
	}
	g := graphwire.New(c)
	root.ToGraph(g, Address(value).UnsafePointer())
	return g, nil
}

// Append appends v to dst as a payload of either profile.
func Append(dst []byte, v any, c *config.Config) ([]byte, error) {
	switch g, err := GraphOf(v, c); {
	case err != nil:
		return dst, fault.AsError(err)
	case g != nil:
		return g.Finish(dst)
	}
	w := writer.New(c)
	Encode(w, v)
	return w.Finish(dst)
}

// Unmarshal decodes a payload of either profile into what v points to. receiver may be nil.
func Unmarshal(data []byte, v any, c *config.Config, receiver *graphwire.Receiver) error {
	p := reflect.ValueOf(v)
	if p.Kind() != reflect.Pointer || p.IsNil() {
		return codec.NilTarget(fmt.Sprintf("this %T", v))
	}
	to := codec.Target{Value: func(r *reader.Reader) { Decode(r, v) }, Receiver: receiver}
	t, pointers := p.Type().Elem(), 0
	for ; t.Kind() == reflect.Pointer && pointers < maxRootPointers; pointers++ {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return codec.Decode(data, c, to)
	}
	root, err := Root(t)
	if err != nil {
		return fault.AsError(err)
	}
	if root.FromGraph != nil {
		to.Graph = func(g *graphwire.Graph) {
			at, t := p.UnsafePointer(), p.Type().Elem()
			for range pointers {
				t = t.Elem()
				at = allocate(t, at)
			}
			root.FromGraph(g, at)
		}
	}
	return codec.Decode(data, c, to)
}
