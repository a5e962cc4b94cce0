package mcpwire

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// NewTool returns the rules of a tool whose handler takes an In and returns an Out, or an error if an option does not suit those.
func NewTool[In, Out any](server *Server, name string, opts []Option) (*Rules, error) {
	s, in, out := server.all.settings.With(opts), reflect.TypeFor[In](), reflect.TypeFor[Out]()
	rules, err := newRules(server, s)
	switch {
	case err != nil:
	case s.Skip != nil || s.Tools != nil:
		err = errors.New("mcptool.Skip and ForTool are options of Convert only")
	case s.Deltas && in.Kind() == reflect.Map && json.Unmarshal([]byte(`{"pack_root":""}`), new(In)) != nil:
		err = fmt.Errorf("mcptool.Deltas adds the string argument pack_root, which %v cannot hold; take a struct", in)
	case s.Budget != nil && s.Budget.Input != in:
		err = fmt.Errorf("the function given to mcptool.Budget takes %v, but the handler takes %v", s.Budget.Input, in)
	case s.Budget != nil && s.Deltas:
		err = errors.New("a pack root names a whole result, which a budget would cut; use mcptool.Budget or mcptool.Deltas, not both")
	case s.Session && !isGraph(out):
		err = fmt.Errorf(`mcptool.Session needs a graph, and %v is none; use a graph.Payload, or tag a field gcf:",symbols"`, out)
	case s.Deltas || s.Session:
		err = delta.Check[Out]()
	}
	if err != nil {
		return nil, err
	}
	rules.settings.Fields = s.Fields && !isGraph(out) // a graph has none to choose
	server.tools.Store(name, rules)
	server.explain(&s, isGraph(out))
	return rules, nil
}

// isGraph reports whether a type has the roles of a graph, even ones that encoding will refuse.
func isGraph(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	root, err := govalue.Root(t)
	return err != nil || root.ToGraph != nil
}

// Output is what a typed handler has returned.
type Output struct {
	Pointer any // to the value
	value   any
	tokens  int // the budget that the input asks for
}

// OutputOf returns what to send for a handler's output, and nil if there is nothing: for a nil interface,
// and beside content of the handler's own for any other nil and for a struct{}. Without such content a
// nil pointer stands for the zero value, as it does in the official SDK.
func OutputOf[Out any](rules *Rules, in any, out Out, hasContent bool) *Output {
	if any(out) == nil || hasContent && saysNothing(reflect.ValueOf(out)) {
		return nil
	}
	if v := reflect.ValueOf(&out).Elem(); v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	o := &Output{Pointer: &out, value: out}
	if b := rules.settings.Budget; b != nil {
		o.tokens = b.Of(in)
	}
	return o
}

func saysNothing(v reflect.Value) bool {
	isNil := slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, v.Kind()) && v.IsNil()
	v = reflect.Indirect(v)
	return isNil || v.Kind() == reflect.Struct && v.NumField() == 0 && !govalue.Marshals(v.Type())
}
