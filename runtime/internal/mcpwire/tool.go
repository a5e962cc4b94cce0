package mcpwire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// Tool has the rules of one tool, whose handler takes an In and returns an Out.
type Tool[In, Out any] struct{ *Rules }

// NewTool returns an error if an option does not suit the types.
func NewTool[In, Out any](server *Server, name string, opts []Option) (*Tool[In, Out], error) {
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
	server.tools.Store(name, rules)
	server.explain(&s, isGraph(out))
	return &Tool[In, Out]{rules}, nil
}

// isGraph reports whether a type has the roles of a graph, even ones that encoding will refuse.
func isGraph(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	root, err := govalue.Root(t)
	return err != nil || root.ToGraph != nil
}

// Arguments is that of the rules, except that a graph has no fields to choose, and that a typed handler
// may declare and read pack_root itself.
func (t *Tool[In, Out]) Arguments(schema any) Arguments {
	all := t.Rules.Arguments(schema)
	for i, usual := range t.wanted() {
		if usual.Name == packRoot.Name {
			all[i].Name, all[i].Shared = usual.Name, true
		}
	}
	if t.settings.Fields && isGraph(reflect.TypeFor[Out]()) {
		all = all[1:]
	}
	return all
}

// Output is what a typed handler has returned.
type Output struct {
	Pointer any // to the value
	value   any
	tokens  int // the budget that the input asks for
	// respond is delta.Producer.Respond for the value's type.
	respond func(ctx context.Context, opts []gcf.Option, scope string, session *graph.Session, root string) ([]byte, error)
}

func outputOf[T any](v T) *Output {
	respond := func(ctx context.Context, opts []gcf.Option, scope string, session *graph.Session, root string) ([]byte, error) {
		return delta.NewProducer[T](opts...).For(scope).WithContext(ctx).WithSession(session).Respond(v, root)
	}
	return &Output{Pointer: &v, value: v, respond: respond}
}

// Output returns what to send for a handler's output, and nil if there is nothing: for a nil interface,
// and beside content of the handler's own for any other nil and for a struct{}. Without such content a
// nil pointer stands for the zero value, as it does in the official SDK.
func (t *Tool[In, Out]) Output(in In, out Out, hasContent bool) *Output {
	if any(out) == nil || hasContent && saysNothing(reflect.ValueOf(out)) {
		return nil
	}
	if v := reflect.ValueOf(&out).Elem(); v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	o := outputOf(out)
	if b := t.settings.Budget; b != nil {
		o.tokens = b.Of(in)
	}
	return o
}

func saysNothing(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer:
		return v.IsNil() || v.Elem().Kind() == reflect.Struct && saysNothing(v.Elem())
	case reflect.Slice, reflect.Map:
		return v.IsNil()
	default:
		return v.Kind() == reflect.Struct && v.NumField() == 0 && !govalue.Marshals(v.Type())
	}
}
