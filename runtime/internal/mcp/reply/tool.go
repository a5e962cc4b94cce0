package reply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// Tool writes the results of one tool, whose handler takes an In and returns an Out.
type Tool[In, Out any] struct {
	*Rules
	name    string
	isGraph bool
}

// NewTool returns an error if an option does not suit the types.
func NewTool[In, Out any, K comparable](s *Server[K], name string, opts []Option) (*Tool[In, Out], error) {
	rules, err := newRules(s.common, s.settings.With(opts))
	if err != nil {
		return nil, err
	}
	t := &Tool[In, Out]{Rules: rules, name: name, isGraph: checkGraph(reflect.TypeFor[Out]()) == nil}
	if err := t.check(); err != nil {
		return nil, err
	}
	s.tools.Store(name, rules)
	return t, nil
}

func (t *Tool[In, Out]) check() error {
	s, in := &t.settings, reflect.TypeFor[In]()
	switch {
	case s.Skip != nil || s.Tools != nil:
		return errors.New("mcptool.Skip and ForTool are options of Convert only")
	case s.Session && !s.Deltas && len(s.Encoding) > len(t.server.settings.Encoding):
		return errors.New("the tools of a server share a session, so give mcptool.Encoding to New")
	case s.Deltas && in.Kind() == reflect.Map && json.Unmarshal([]byte(`{"pack_root":""}`), new(In)) != nil:
		return fmt.Errorf("mcptool.Deltas adds the string argument pack_root, which %v cannot hold; take a struct", in)
	case s.Budget != nil && s.Budget.Input != in:
		return fmt.Errorf("the function given to mcptool.Budget takes %v, but the handler takes %v", s.Budget.Input, in)
	case s.Budget != nil && s.Deltas:
		return errors.New("a pack root names a whole result, which a budget would cut; use mcptool.Budget or mcptool.Deltas, not both")
	case s.Deltas:
		if err := delta.Check[Out](); err != nil {
			return err
		}
	}
	if s.Session {
		return checkGraph(reflect.TypeFor[Out]())
	}
	return nil
}

func checkGraph(t reflect.Type) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch root, err := walker.Root(t); {
	case err != nil:
		return fault.AsError(err)
	case root.ToGraph == nil:
		return fmt.Errorf(`mcptool.Session needs a graph, and %v is none; use a graph.Payload, or tag a field gcf:",symbols"`, t)
	}
	return nil
}

// Arguments is that of the rules, except that a graph has no fields to choose, and that a typed handler
// may declare and read pack_root itself.
func (t *Tool[In, Out]) Arguments(schema any) Arguments {
	all := t.Rules.Arguments(schema)
	for i, usual := range t.wanted() {
		if usual.Name == packRoot.Name {
			all[i].Name, all[i].shared = usual.Name, true
		}
	}
	if t.isGraph && t.settings.Fields {
		all = all[1:]
	}
	return all
}

// Call is one call of a tool.
type Call[In, Out any] struct {
	call
	input   In
	isGraph bool
	reset   resettable
	// End must be called once the call has its result or has failed.
	End func()
}

// Begin starts a call, and returns the context for its handler.
func (t *Tool[In, Out]) Begin(ctx context.Context, r Request, input In) (context.Context, *Call[In, Out]) {
	c := &Call[In, Out]{call: t.newCall(t.name, r), input: input, isGraph: t.isGraph, End: func() {}}
	c.reset.connection = c.Connection
	if c.onConnection() {
		c.End = c.Connection.enter()
	}
	return context.WithValue(ctx, resetKey{}, &c.reset), c
}

// onConnection reports whether the call uses its connection's session, and not one that tokens name.
func (c *call) onConnection() bool { return c.settings.Session && c.Connection != nil && !c.Stateless }
