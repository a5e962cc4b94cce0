package reply

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// Value returns what to send for a handler's output, and false if there is nothing: for a nil
// interface, and beside content of the handler's own for any other nil and for a struct{}. Without
// such content a nil pointer stands for the zero value, as it does in the official SDK.
func Value[Out any](out Out, hasContent bool) (_ Out, ok bool) {
	v := reflect.ValueOf(&out).Elem()
	if any(out) == nil || hasContent && saysNothing(reflect.ValueOf(out)) {
		return out, false
	}
	if v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return out, true
}

func saysNothing(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer:
		return v.IsNil() || v.Elem().Kind() == reflect.Struct && saysNothing(v.Elem())
	case reflect.Slice, reflect.Map:
		return v.IsNil()
	case reflect.Struct:
		return v.NumField() == 0 && !walker.Marshals(v.Type())
	default:
		return false
	}
}

// Text returns the text block for out. An error is for the client, as a tool error.
func (c *Call[In, Out]) Text(ctx context.Context, out Out) (string, error) {
	budget := 0
	if b := c.settings.Budget; b != nil {
		budget = b.Of(c.input)
	}
	opts := c.options(budget)
	if c.settings.JSON {
		data, err := encodeJSON(&out, config.New(opts))
		if c.report(ctx, err) != nil {
			return "", fmt.Errorf("encoding the result: %w", err)
		}
		return string(data), nil
	}
	data, commit, err := c.encode(ctx, out, budget, opts)
	if c.report(ctx, err) != nil {
		if !faultsOptions(err, opts) {
			if asJSON, ok := fallback(&out, opts); ok {
				return string(asJSON), nil
			}
		}
		return "", fmt.Errorf("encoding the result: %w", err)
	}
	if asJSON, ok := c.betterJSON(&out, data, budget, opts); ok {
		return string(asJSON), nil
	}
	// A client discards the reply to a call that it has cancelled.
	if commit != nil && ctx.Err() == nil {
		commit()
	}
	return string(data), nil
}

// faultsOptions reports whether an error is of a budget that is too small or a path that is wrong, which
// an answer in JSON would only hide.
func faultsOptions(err error, opts []gcf.Option) bool {
	failure, ok := errors.AsType[*gcf.Error](err)
	return ok && (failure.Code == fault.UnknownField || failure.Code == fault.LimitExceeded && config.New(opts).Budget.Limited)
}

// options returns those of a call with a budget, which is none unless it is positive.
func (c *Call[In, Out]) options(budget int) []gcf.Option {
	opts := c.settings.encoding()
	if budget > 0 {
		opts = append(opts, gcf.Budget(budget, c.settings.Budget.Count))
	}
	return opts
}

// fallback returns the JSON of what out points to, unless it has none or that would show more than GCF does.
func fallback(out any, opts []gcf.Option) (data []byte, ok bool) {
	if JSONShowsMore(out) {
		return nil, false
	}
	data, err := encodeJSON(out, config.New(opts))
	return data, err == nil
}

// betterJSON returns the JSON that OnlyWhenSmaller prefers to a payload. Sizes say nothing of forms that
// a budget has cut, so JSON must be whole, and then wins over a payload that is not.
func (c *Call[In, Out]) betterJSON(out *Out, payload []byte, budget int, opts []gcf.Option) (data []byte, ok bool) {
	count := c.settings.SmallerBy
	if count == nil {
		return nil, false
	}
	header, _ := gcf.Inspect(payload)
	if budget > 0 && header.Profile == gcf.ProfileGraph {
		return nil, false
	}
	data, ok = fallback(out, opts)
	return data, ok && !isCutJSON(data) && (header.Cut || count(data) <= count(payload))
}

func (c *Call[In, Out]) report(ctx context.Context, err error) error {
	if err != nil && c.settings.OnError != nil {
		c.settings.OnError(ctx, c.name, err)
	}
	return err
}

// encode returns the payload of out. If commit is not nil, it records the symbols as sent.
func (c *Call[In, Out]) encode(ctx context.Context, out Out, budget int, opts []gcf.Option) (data []byte, commit func(), err error) {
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
	}
	data, err = gcf.Marshal(out, opts...)
	return data, nil, err
}

func (c *Call[In, Out]) principal(ctx context.Context) string {
	if s := &c.settings; s.Principal != nil && (s.Deltas || s.Session) {
		return s.Principal(ctx, c.request.Header)
	}
	return c.request.User
}
