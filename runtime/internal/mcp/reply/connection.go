package reply

import (
	"context"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

// Connection is what is kept for one client. A nil one stands for a client that cannot be told
// from others, and keeps nothing.
type Connection struct {
	scope    string // of its bases, if it has no principal
	session  *graph.Session
	sessions *sessions

	mu      sync.Mutex
	closed  bool
	reader  string // the principal for whom the session holds symbols
	running int    // calls of tools that use the session
	overlap bool   // there have been two at once since there were none
	bases   map[forgetter]struct{}
}

// forgetter is a tool that keeps bases.
type forgetter interface{ forget(scope string) }

// ResetSession makes the next graph declare all its symbols.
func (c *Connection) ResetSession() {
	if c != nil {
		c.sessions.reset(c.session)
	}
}

// enter notes a call that may use the session, until leave is called.
//
// Replies to overlapping calls may be read in either order, so they can neither refer to symbols
// nor teach any. Their IDs hide the session's from a model, which therefore starts afresh. That
// happens as each call leaves, since one may have taken the session before the other came.
func (c *Connection) enter() (leave func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running++
	c.overlap = c.running > 1
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.running--
		if c.overlap {
			c.ResetSession()
		}
	}
}

// sessionFor returns the session for a call that has entered, or nil if its payload must stand alone.
func (c *Connection) sessionFor(principal string) *graph.Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reader != principal {
		c.reader = principal
		c.ResetSession()
	}
	if c.overlap {
		return nil
	}
	return c.session
}

// usedSession accounts for a payload of the session. A call can outlast its connection.
func (c *Connection) usedSession() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		c.ResetSession()
	} else {
		c.sessions.used(c.session)
	}
}

// usedBases has tool forget the connection's bases once it is closed.
func (c *Connection) usedBases(tool forgetter) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		tool.forget(c.scope)
		return
	}
	if c.bases == nil {
		c.bases = map[forgetter]struct{}{}
	}
	c.bases[tool] = struct{}{}
}

func (c *Connection) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.ResetSession()
	for tool := range c.bases {
		tool.forget(c.scope)
	}
	c.bases = nil
}

type connectionKey struct{}

// ConnectionOf returns the connection of the call that ctx belongs to, or nil.
func ConnectionOf(ctx context.Context) *Connection {
	c, _ := ctx.Value(connectionKey{}).(*Connection)
	return c
}
