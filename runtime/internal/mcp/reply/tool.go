package reply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// Tool writes the results of one tool, whose handler takes an In and returns an Out.
type Tool[In, Out any] struct {
	name     string
	settings Settings
	producer *delta.Producer[Out] // nil without deltas
}

// NewTool returns an error if an option does not suit the types.
func NewTool[In, Out any, K comparable](s *Server[K], name string, opts []Option) (*Tool[In, Out], error) {
	t := &Tool[In, Out]{name: name, settings: s.settings.With(opts)}
	if err := t.check(&s.settings); err != nil {
		return nil, err
	}
	if t.settings.Deltas {
		// A model that asks for another sort order must not be told that nothing has changed.
		ordered := []gcf.Option{func(c *config.Config) { c.Delta.Ordered = true }}
		t.producer = delta.NewProducer[Out](append(ordered, t.settings.encoding()...)...)
	}
	return t, nil
}

func (t *Tool[In, Out]) check(server *Settings) error {
	s, in, out := &t.settings, reflect.TypeFor[In](), reflect.TypeFor[Out]()
	switch {
	case s.isSet():
		return errors.New("mcptool.Skip, ForTool, KeepStructured and OnConvert are options of Convert only")
	case s.MaxSessions != server.MaxSessions:
		return errors.New("mcptool.MaxSessions limits the whole server; give it to New")
	case s.Session && !s.Deltas && len(s.Encoding) > len(server.Encoding):
		return errors.New("the tools of a connection share its session, so give mcptool.Encoding to New")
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
		if err := deltawire.CheckKey(config.New(s.Encoding).Delta.Key); err != nil {
			return fault.AsError(err)
		}
	}
	if s.Session {
		return checkGraph(out)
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

// Deltas reports whether the tool's input schema needs [WithPackRoot].
func (t *Tool[In, Out]) Deltas() bool { return t.settings.Deltas }

func (t *Tool[In, Out]) forget(scope string) { t.producer.For(scope).Forget() }

// Request is what an SDK knows of a call.
type Request struct {
	Connection *Connection // nil if the client cannot be told from others
	User       string      // whom the SDK has authenticated, if anyone
	Header     http.Header
	// Arguments decodes the JSON of the call's arguments.
	Arguments func(into any) error
}

// Call is one call of a tool.
type Call[In, Out any] struct {
	*Tool[In, Out]
	request Request
	input   In
	// End must be called once the call has its result or has failed.
	End func()
}

// Begin starts a call, and returns the context for its handler.
func (t *Tool[In, Out]) Begin(ctx context.Context, r Request, input In) (context.Context, *Call[In, Out]) {
	noteAdapted(ctx, t.name)
	call := &Call[In, Out]{Tool: t, request: r, input: input, End: func() {}}
	if t.settings.Session && r.Connection != nil {
		call.End = r.Connection.enter()
	}
	return context.WithValue(ctx, connectionKey{}, r.Connection), call
}
