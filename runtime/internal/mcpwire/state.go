package mcpwire

import (
	"reflect"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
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
func (c *call) withState(p *part, pointer any, opts []gcf.Option, deltas bool) (text string, err error) {
	var token header.Token
	limit, secret := c.graphLimit(p), c.newSecret()
	finish := func(data []byte) string { return annotate(string(token.Stamp(data)), p.note) }
	if limit.Tokens > 0 {
		finish = func(data []byte) string { return noteGraph(token.Stamp(data), secret) }
		opts = append(opts, gcf.Budget(limit.Tokens, func(data []byte) int { return limit.count(finish(data)) }))
	}
	encode := func(next header.Token, session *graph.Session) (data []byte, err error) {
		token = next
		switch {
		case deltas:
			return graphwire.Committed(c.producer(pointer, opts, token, session).Prepare(pointer, c.Added.PackRoot))
		case session != nil:
			return session.Marshal(p.out.value)
		}
		return gcf.Marshal(p.out.value, opts...)
	}
	var data []byte
	switch {
	case c.settings.Session:
		data, err = c.inSession(opts, encode)
	case !deltas || c.scope != "":
		data, err = encode("", nil)
	case tokenForm.MatchString(string(c.Added.Token)):
		// Without a session, a token only names the bases of an anonymous caller, so theirs serves again.
		data, err = encode(c.Added.Token, nil)
	default:
		data, err = encode(newConversation(), nil)
	}
	if err != nil {
		return "", err
	}
	text, p.fitted = finish(data), limit.Tokens > 0
	if p.fitted {
		c.keepGraph(p, text, secret)
	}
	return text, nil
}

// producer returns one that has the caller's bases for this tool.
func (c *call) producer(pointer any, opts []gcf.Option, token header.Token, session *graph.Session) deltawire.Producer {
	p := deltawire.NewProducer(reflect.TypeOf(pointer).Elem(), config.New(opts))
	p.Context, p.Bases, p.Session = c.ctx, c.scoped(c.bases, "base "+strconv.Quote(c.Tool)), session
	if c.scope == "" {
		p.Bases.Prefix += token.Conversation() + " "
	}
	return p
}
