package reply

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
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
func (c *Call[In, Out]) Text(ctx context.Context, out Out) (text string, err error) {
	c.identify(ctx)
	switch limit, paged := c.limit(), c.settings.Pages.Tokens > 0; {
	case paged && c.isGraph:
		text, err = c.firstSymbols(ctx, out, limit)
	case paged:
		text, err = c.firstPage(ctx, out, limit)
	case limit.Tokens > 0:
		text, err = c.write(ctx, out, append(c.options(), gcf.Budget(limit.Tokens, limit.Count)), c.settings.Deltas)
	default:
		text, err = c.write(ctx, out, c.options(), c.settings.Deltas)
	}
	if err != nil {
		return "", fmt.Errorf("encoding the result: %w", err)
	}
	c.tally(ctx, func() []string {
		own, _ := json.Marshal(&out) // without JSON, there is nothing to save
		return []string{string(own)}
	}, []string{text})
	return text, nil
}

// limit returns the budget of the call.
func (c *Call[In, Out]) limit() Limit {
	limit := Limit{c.settings.Pages.Tokens, c.pageCount()}
	if b := c.settings.Budget; b != nil {
		if own := b.Of(c.input); own > 0 {
			limit.Tokens = own
		}
	}
	return limit
}

// firstPage returns all of out if that is within the limit, and otherwise keeps the rest.
func (c *Call[In, Out]) firstPage(ctx context.Context, out Out, limit Limit) (string, error) {
	text, err := c.write(ctx, out, c.options(), c.settings.Deltas)
	over := err == nil && limit.exceededBy([]string{text})
	if over && c.settings.Deltas {
		text, err = c.write(ctx, out, c.options(), false) // a root names a whole result
		over = err == nil && limit.exceededBy([]string{text})
	}
	if !over {
		return text, err
	}
	sent, err := c.cut(ctx, []string{text}, nil, limit)
	return sent[0], err
}

// write returns out as GCF, or as JSON where that is asked for, or is better, or is all that it has.
func (c *Call[In, Out]) write(ctx context.Context, out Out, opts []gcf.Option, deltas bool) (string, error) {
	if c.settings.JSON {
		data, err := encodeJSON(&out, config.New(opts))
		return string(data), c.report(ctx, err)
	}
	if c.Added.Format == formatJSON {
		if data, ok := visibleJSON(&out, opts); ok {
			return string(data), nil
		}
	}
	data, commit, err := c.encode(ctx, out, opts, deltas)
	if c.report(ctx, err) != nil {
		if !faultsOptions(err, opts) {
			if asJSON, ok := fallback(&out, opts); ok {
				return string(asJSON), nil
			}
		}
		return "", err
	}
	if asJSON, ok := c.betterJSON(&out, data, opts); ok {
		return string(asJSON), nil
	}
	text := string(data)
	// A client discards the reply to a call that it has cancelled.
	if commit != nil && ctx.Err() == nil && !c.Task {
		c.Connection.teach(c.tool, text, commit)
	}
	return text, nil
}

// faultsOptions reports whether an error is of a budget that is too small or a path that is wrong, which
// an answer in JSON would only hide.
func faultsOptions(err error, opts []gcf.Option) bool {
	return hasCode(err, fault.UnknownField) || hasCode(err, fault.LimitExceeded) && config.New(opts).Budget.Limited
}

// fallback returns the JSON of what out points to, unless it has none or that would show more than GCF does.
func fallback(out any, opts []gcf.Option) (data []byte, ok bool) {
	if JSONShowsMore(out) {
		return nil, false
	}
	data, err := encodeJSON(out, config.New(opts))
	return data, err == nil
}

// visibleJSON is fallback, or else the JSON of what GCF shows. A model's choice of format reveals nothing.
func visibleJSON(out any, opts []gcf.Option) (data []byte, ok bool) {
	if !JSONShowsMore(out) {
		return fallback(out, opts)
	}
	data, err := walker.Append(nil, out, printingJSON(config.New(opts)))
	return data, err == nil && json.Valid(data) // a graph is written as GCF all the same
}

// betterJSON returns the JSON that OnlyWhenSmaller prefers to a payload.
func (c *Call[In, Out]) betterJSON(out *Out, payload []byte, opts []gcf.Option) (data []byte, ok bool) {
	if c.settings.SmallerBy == nil || c.Added.Format == formatGCF {
		return nil, false
	}
	if h, _ := gcf.Inspect(payload); h.Profile == gcf.ProfileGraph && config.New(opts).Budget.Limited {
		return nil, false
	}
	data, ok = fallback(out, opts)
	return data, ok && c.settings.prefersJSON(data, payload)
}

// encode returns the payload of out. If commit is not nil, it records the symbols as sent on the connection.
func (c *Call[In, Out]) encode(ctx context.Context, out Out, opts []gcf.Option, deltas bool) (data []byte, commit func(), err error) {
	encode := func(session *graph.Session, token header.Token) (data []byte, commit func(), err error) {
		switch own := config.New(stamped(opts, token)); {
		case deltas:
			p, done := producer[Out](ctx, &c.call, token, opts)
			defer done()
			data, commit, err = p.WithSession(session).Prepare(out, c.Added.PackRoot)
		case session == nil:
			data, err = gcf.Marshal(out, opts...)
		case own.Budget.Limited:
			data, commit, err = inSession(session, out, own)
		default:
			data, commit, err = session.Prepare(out)
		}
		return token.Stamp(data), commit, err
	}
	switch {
	case c.onConnection():
		defer c.Connection.usedSession()
		return encode(c.Connection.sessionFor(c.principal), "")
	case c.settings.Session:
		data, err = c.inTokenSession(ctx, c.reset.token.Load(), encode)
	case deltas:
		data, _, err = encode(nil, c.deltaToken())
	default:
		data, _, err = encode(nil, "")
	}
	return data, nil, err
}
