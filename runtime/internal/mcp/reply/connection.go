package reply

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Connection is what is kept for one client. A nil one stands for a client that cannot be told
// from others, and keeps nothing.
type Connection struct {
	scope string // of its state, if it has no principal
	// session is for the protocols in which a connection is a conversation. Its IDs last.
	session  *graph.Session
	sessions *sessions

	mu      sync.Mutex
	closed  bool
	reader  string                      // the principal for whom the session holds symbols
	running int                         // calls of tools that use the session
	overlap bool                        // there have been two at once since there were none
	taught  struct{ tool, text string } // the result whose symbols were last counted as sent, until it is checked
	shelves map[config.Store]store.Shelf
}

// Doubt makes the next graph declare all its symbols.
func (c *Connection) Doubt() {
	if c != nil {
		graphwire.Open(c.session).ResendAll()
	}
}

// Check is given the texts that a tool's result has on its way out. If its payload has been replaced or
// cut since the symbols were counted as sent, they no longer count.
func (c *Connection) Check(tool string, texts []string) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.taught.tool != tool {
		return
	}
	if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, c.taught.text) }) {
		c.Doubt()
	}
	c.taught.tool, c.taught.text = "", ""
}

// enter notes a call that may use the session, until leave is called. Replies to overlapping calls
// may be read in either order, so they neither refer to symbols nor teach any.
func (c *Connection) enter() (leave func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running++
	c.overlap = c.running > 1
	if c.overlap {
		c.Doubt()
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.running--
	}
}

// sessionFor returns the session for a call that has entered. Call usedSession afterwards.
func (c *Connection) sessionFor(principal string) *graph.Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reader != principal {
		c.reader = principal
		c.sessions.reset(c.session)
	}
	return c.session
}

// usedSession accounts for a payload of the session. A call can outlast its connection.
func (c *Connection) usedSession() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		c.sessions.reset(c.session)
	} else {
		c.sessions.used(c.session)
	}
}

// teach counts the symbols of a result as sent, unless another call may be read first.
func (c *Connection) teach(tool, text string, commit func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.overlap {
		commit()
		c.taught.tool, c.taught.text = tool, text
	}
}

// usedStore has the connection's scope in a store forgotten once it is closed.
func (c *Connection) usedStore(shelf store.Shelf) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		shelf.Forget(context.Background())
		return
	}
	if c.shelves == nil {
		c.shelves = map[config.Store]store.Shelf{}
	}
	c.shelves[shelf.Store] = shelf
}

func (c *Connection) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.sessions.reset(c.session)
	for _, shelf := range c.shelves {
		shelf.Forget(context.Background())
	}
	c.shelves = nil
}

// resettable is what the handler of a call can reset.
type resettable struct {
	connection *Connection
	token      atomic.Bool // the caller's is to be ignored
}

type resetKey struct{}

// ResetSession makes the session of the call that ctx belongs to declare all its symbols again.
func ResetSession(ctx context.Context) {
	if r, ok := ctx.Value(resetKey{}).(*resettable); ok {
		r.connection.Doubt()
		r.token.Store(true)
	}
}
