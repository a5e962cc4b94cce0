package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// maxRootPointers bounds the search for a graph behind pointers, which may form a cycle.
const maxRootPointers = 8

// GraphOf returns v as a Graph for the caller to release, or nil if v is not of a graph type.
func GraphOf(v any, c *config.Config) (*graphwire.Graph, *fault.Error) {
	value := follow(reflect.ValueOf(v), maxRootPointers)
	if value.Kind() != reflect.Struct {
		return nil, nil
	}
	root, err := Root(value.Type())
	if err != nil || root.ToGraph == nil {
		return nil, err
	}
	g := graphwire.New(c)
	root.ToGraph(g, addressOf(value))
	return g, nil
}

// Append appends v to dst as a payload of either profile.
func Append(dst []byte, v any, c *config.Config) ([]byte, error) {
	switch g, err := GraphOf(v, c); {
	case err != nil:
		return dst, fault.AsError(err)
	case g != nil:
		defer graphwire.Release(g)
		dst, err = graphwire.Encode(dst, g)
		return dst, fault.AsError(err)
	}
	if encode, at := generatedEncoder(v); encode != nil && c.OnlyLayout() {
		e := direct.New(dst, c)
		encode(e, 0, at)
		return e.Finish()
	}
	w := record.New(c)
	Encode(w, v)
	return w.Finish(dst)
}

// generatedEncoder returns that of v, or of what v points to, with the address that it takes.
func generatedEncoder(v any) (func(*direct.Encoder, int, memory.Address), memory.Address) {
	if value := reflect.Indirect(reflect.ValueOf(v)); value.IsValid() && value.Type().Name() != "" {
		if c := coderOf(value.Type()); c.print != nil {
			return c.print, addressOf(value)
		}
	}
	return nil, nil
}

// Print writes any value at position i of a generated encoder.
func Print(e *direct.Encoder, i int, v any) {
	switch v := v.(type) {
	case nil:
		e.Null(i)
	case string:
		e.String(i, v)
	case float64:
		e.Float64(i, v)
	case int:
		e.Int(i, int64(v))
	case int64:
		e.Int(i, v)
	case bool:
		e.Bool(i, v)
	default:
		if encode, at := generatedEncoder(v); encode != nil {
			encode(e, i, at)
		} else {
			direct.Dynamic(e, i, func(w *record.Writer) { Encode(w, v) })
		}
	}
}

// IsScalar reports whether Print writes v as a token without a look at its type.
func IsScalar(v any) bool {
	switch v.(type) {
	case nil, string, float64, int, int64, bool:
		return true
	}
	return false
}
