package reply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Value returns what to send for a handler's output, and false if there is nothing: for a nil
// interface, and for a nil pointer beside content of the handler's own. Any other nil pointer
// stands for the zero value, as it does in the official SDK.
func Value[Out any](out Out, hasContent bool) (_ Out, ok bool) {
	v := reflect.ValueOf(&out).Elem()
	if v.Kind() != reflect.Pointer || !v.IsNil() {
		return out, any(out) != nil
	}
	v.Set(reflect.New(v.Type().Elem()))
	return out, !hasContent
}

// Text returns the text block for out. An error is for the client, as a tool error.
func (c *Call[In, Out]) Text(ctx context.Context, out Out) (string, error) {
	budget := 0
	if b := c.settings.Budget; b != nil {
		budget = b.Of(c.input)
	}
	if c.settings.JSON {
		data, err := c.encodeJSON(out, budget)
		if c.report(ctx, err) != nil {
			return "", fmt.Errorf("encoding the result: %w", err)
		}
		return string(data), nil
	}
	data, commit, err := c.encode(ctx, out, budget)
	if c.report(ctx, err) != nil {
		var failure *gcf.Error
		overBudget := budget > 0 && errors.As(err, &failure) && failure.Code == fault.LimitExceeded
		if !overBudget {
			if asJSON, ok := c.fallback(out, budget); ok {
				return string(asJSON), nil
			}
		}
		return "", fmt.Errorf("encoding the result: %w", err)
	}
	if count := c.settings.SmallerBy; count != nil && budget <= 0 {
		if asJSON, ok := c.fallback(out, budget); ok && count(asJSON) <= count(data) {
			return string(asJSON), nil
		}
	}
	// A client discards the reply to a call that it has cancelled.
	if commit != nil && ctx.Err() == nil {
		commit()
	}
	return string(data), nil
}

// fallback returns the JSON of out, unless it has none or that would show more than GCF does.
func (c *Call[In, Out]) fallback(out Out, budget int) (data []byte, ok bool) {
	if JSONShowsMore(&out) {
		return nil, false
	}
	data, err := c.encodeJSON(out, budget)
	return data, err == nil
}

func (c *Call[In, Out]) encodeJSON(out Out, budget int) ([]byte, error) {
	if budget > 0 {
		return packJSON(&out, budget, c.settings.Budget.Count)
	}
	return json.Marshal(&out)
}

func (c *Call[In, Out]) report(ctx context.Context, err error) error {
	if err != nil && c.settings.OnError != nil {
		c.settings.OnError(ctx, c.name, err)
	}
	return err
}

// encode returns the payload of out. If commit is not nil, it records the symbols as sent.
func (c *Call[In, Out]) encode(ctx context.Context, out Out, budget int) (data []byte, commit func(), err error) {
	connection, principal := c.request.Connection, c.principal(ctx)
	var session *graph.Session
	if c.settings.Session && connection != nil {
		session = connection.sessionFor(principal)
		if session != nil {
			defer connection.usedSession()
		}
	}
	switch {
	case c.producer != nil && principal != "":
		return c.producer.For("principal "+principal).WithSession(session).Prepare(out, c.packRoot())
	case c.producer != nil && connection != nil:
		defer connection.usedBases(c.Tool)
		return c.producer.For(connection.scope).WithSession(session).Prepare(out, c.packRoot())
	case session != nil && budget > 0:
		return session.PreparePack(out, budget, c.settings.Budget.Count)
	case session != nil:
		return session.Prepare(out)
	case budget > 0:
		data, err = graph.Pack(out, budget, c.settings.Budget.Count, c.settings.Encoding...)
	default:
		data, err = gcf.Marshal(out, c.settings.encoding()...)
	}
	return data, nil, err
}

func (c *Call[In, Out]) principal(ctx context.Context) string {
	if s := &c.settings; s.Principal != nil && (s.Deltas || s.Session) {
		return s.Principal(ctx, c.request.Header)
	}
	return c.request.User
}
