package mcpwire

import (
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// identify finds whose state the call may use: its principal's, or else its connection's. The scope of a
// caller with neither is empty, and only the secret in a token or a handle tells them from others.
func (c *call) identify() {
	principal := c.User
	if s := &c.settings; s.Principal != nil && (s.Deltas || s.Session || s.Pages.Tokens > 0) {
		principal = s.Principal(c.ctx, c.Header)
	}
	if principal != "" {
		c.scope = "principal " + principal
	} else if scope, isOpen := c.server.connections.Load(c.Connection); isOpen && !c.server.isShared() {
		c.scope = scope.(string)
	}
}

// scoped returns the caller's part of a store.
func (c *call) scoped(whole store.Scoped, kind string) store.Scoped {
	whole.Scope, whole.Prefix = c.scope, kind+" "
	if c.scope == "" {
		// If the transport has a session, that is a second secret.
		whole.Prefix += strconv.Quote(c.Header.Get("Mcp-Session-Id"))
	}
	return whole
}

// withState returns the payload of a value, without what the caller's root and token say that they have.
// Writing a graph advances its session and so is done once, which is why a graph meets its budget here.
func (c *call) withState(p *part, out *Output, opts []gcf.Option, deltas bool) (text string, err error) {
	limit, secret := c.graphLimit(p), c.newSecret()
	encode := func(token header.Token, open func([]gcf.Option) *graph.Session) (string, error) {
		opts, finish := opts, func(data []byte) string { return annotate(string(token.Stamp(data)), p.note) }
		if limit.Tokens > 0 {
			finish = func(data []byte) string { return noteGraph(token.Stamp(data), secret) }
			opts = append(opts[:len(opts):len(opts)], gcf.Budget(limit.Tokens, func(data []byte) int { return limit.count(finish(data)) }))
		}
		data, err := c.write(out, opts, deltas, token, open)
		if err != nil {
			return "", err
		}
		return finish(data), nil
	}
	switch {
	case c.settings.Session:
		text, err = c.inSession(encode)
	case !deltas || c.scope != "":
		text, err = encode("", nil)
	case tokenForm.MatchString(string(c.Added.Token)):
		// Without a session, a token only names the bases of an anonymous caller, so theirs serves again.
		text, err = encode(c.Added.Token, nil)
	default:
		text, err = encode(newConversation(), nil)
	}
	if err == nil && limit.Tokens > 0 {
		err = c.keepGraph(p, text, secret)
	}
	return text, err
}

// write returns a value as a delta, in a session, as both, or as neither.
func (c *call) write(out *Output, opts []gcf.Option, deltas bool, token header.Token, open func([]gcf.Option) *graph.Session) ([]byte, error) {
	var session *graph.Session
	if open != nil {
		session = open(opts)
	}
	switch {
	case deltas:
	case session != nil:
		return session.Marshal(out.value)
	default:
		return gcf.Marshal(out.value, opts...)
	}
	scoped := c.scoped(c.bases, "base "+strconv.Quote(c.Tool))
	if c.scope == "" {
		scoped.Prefix += token.Conversation() + " "
	}
	own := func(to *config.Config) { to.Delta.Store, to.Delta.StorePrefix = scoped.Store, scoped.Prefix }
	return out.respond(c.ctx, append(opts[:len(opts):len(opts)], own), scoped.Scope, session, c.Added.PackRoot)
}
