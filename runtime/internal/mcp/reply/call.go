package reply

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Request is what an SDK knows of a call.
type Request struct {
	Connection *Connection // nil if the client cannot be told from others
	User       string      // whom the SDK has authenticated, if anyone
	Header     http.Header
	// Stateless says that under the request's protocol a connection is no conversation.
	Stateless bool
	// Task says that the result waits until the client fetches it, which may be never.
	Task  bool
	Added Added
}

// call is what a typed call and a converted one have in common.
type call struct {
	*Rules
	Request
	tool      string
	principal string
}

func (r *Rules) newCall(tool string, request Request) call {
	// Replicas share the store, but no connection.
	if r.config.Delta.Store != nil {
		request.Connection = nil
	}
	return call{Rules: r, Request: request, tool: tool}
}

// identify finds the principal, if there is state to keep apart.
func (c *call) identify(ctx context.Context) {
	c.principal = c.User
	if s := &c.settings; s.Principal != nil && (s.Deltas || s.Session || s.Pages.Tokens > 0) {
		c.principal = s.Principal(ctx, c.Header)
	}
}

// anonymous reports whether only the secret in a token or a handle tells the caller from others.
func (c *call) anonymous() bool { return c.principal == "" && c.Connection == nil }

// shelf returns the caller's part of a store. Call done once nothing more is put there.
func (c *call) shelf(whole store.Shelf, kind string) (_ store.Shelf, done func()) {
	whole.Prefix, done = kind+" ", func() {}
	switch {
	case c.principal != "":
		whole.Scope = "principal " + c.principal
	case c.Connection != nil:
		whole.Scope, done = c.Connection.scope, func() { c.Connection.usedStore(whole) }
	default:
		// If the transport has a session, that is a second secret.
		whole.Prefix += strconv.Quote(c.Header.Get("Mcp-Session-Id"))
	}
	return whole, done
}

// options returns those of a payload, with the fields that the model has chosen.
func (c *call) options() []gcf.Option {
	return append(c.settings.encoding(), gcf.Fields(c.Added.Fields...))
}

// producer returns a producer for this call alone, on the caller's bases. Those of an anonymous caller
// belong to the series of a token.
func producer[T any](ctx context.Context, c *call, token header.Token, opts []gcf.Option) (_ *delta.Producer[T], done func()) {
	shelf, done := c.shelf(c.bases, "base "+strconv.Quote(c.tool))
	if c.anonymous() {
		shelf.Prefix += token.Series() + " "
	}
	own := func(to *config.Config) { to.Delta.Store, to.Delta.StorePrefix = shelf.Store, shelf.Prefix }
	return delta.NewProducer[T](append(stamped(opts, token), own)...).For(shelf.Scope).WithContext(ctx), done
}

// stamped returns a new list of opts, whose budget counts the token that a payload will be given.
func stamped(opts []gcf.Option, token header.Token) []gcf.Option {
	return append(slices.Clip(opts), func(c *config.Config) {
		if limit := (Limit{Count: c.Budget.Count}); token != "" {
			c.Budget.Count = func(payload []byte) int { return limit.count(token.Stamp(payload)) }
		}
	})
}

func hasCode(err error, code string) bool {
	failure, ok := errors.AsType[*gcf.Error](err)
	return ok && failure.Code == code
}

// prefersJSON reports whether JSON is to be sent in place of a payload. Sizes say nothing of forms that a
// budget has cut, so JSON must be whole, and then wins over a payload that is not.
func (s *Settings) prefersJSON(asJSON, payload []byte) bool {
	h, _ := gcf.Inspect(payload)
	return cutLine(asJSON) == "" && (h.Cut || s.count(asJSON) <= s.count(payload))
}

// report tells the hook that a result cannot be encoded, if that is so.
func (c *call) report(ctx context.Context, err error) error {
	if err != nil && c.settings.OnError != nil {
		c.settings.OnError(ctx, c.tool, err)
	}
	return err
}

// tally tells the hook what a result would have cost, and what it costs.
func (c *call) tally(ctx context.Context, own func() []string, sent []string) {
	if c.settings.OnConvert == nil {
		return
	}
	tokens := func(texts []string) (sum int) {
		for _, text := range texts {
			sum += c.settings.count([]byte(text))
		}
		return sum
	}
	c.settings.OnConvert(ctx, c.tool, tokens(own()), tokens(sent))
}
