package reply

import (
	"container/list"
	"crypto/rand"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

const defaultMaxSessions = 1000

// common is what the tools of one MCP server share, but for its connections.
type common struct {
	settings Settings
	kind     byte        // which starts its handles
	shelf    store.Shelf // of sessions and pages
	all      *Rules      // of a tool without options of its own
	tools    sync.Map    // from a name to *Rules
}

// The kinds of server.
const (
	typed     = 't'
	converted = 'c'
)

func (s *common) rulesOf(tool string) *Rules {
	if own, ok := s.tools.Load(tool); ok {
		return own.(*Rules)
	}
	return s.all
}

// Server holds what the tools of one MCP server share. K identifies a connection in the SDK.
type Server[K comparable] struct {
	*common
	sessions *sessions

	mu          sync.Mutex
	connections map[K]*Connection
}

// NewServer returns a server without connections, whose options hold for each of its tools.
func NewServer[K comparable](opts []Option) *Server[K] {
	s := &common{settings: Settings{MaxSessions: defaultMaxSessions}.With(opts), kind: typed}
	s.all = rulesFor(s, s.settings)
	s.shelf = store.ShelfOf(&s.all.config.Delta)
	return &Server[K]{common: s, sessions: &sessions{limit: s.settings.MaxSessions}, connections: map[K]*Connection{}}
}

// Open returns the connection of a key, and whether it is new. The caller must Close a new one
// when it ends.
func (s *Server[K]) Open(key K) (c *Connection, isNew bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c = s.connections[key]
	if c != nil {
		return c, false
	}
	c = &Connection{
		// An SDK may use a key again, and so may another replica, so the scope is not made from it.
		scope:    "connection " + rand.Text(),
		session:  graph.NewSession(s.settings.Encoding...),
		sessions: s.sessions,
	}
	s.connections[key] = c
	return c, true
}

// Find returns the open connection of a key, or nil.
func (s *Server[K]) Find(key K) *Connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.connections[key]
}

// Close frees all that is kept for a connection.
func (s *Server[K]) Close(key K) {
	s.mu.Lock()
	c := s.connections[key]
	delete(s.connections, key)
	s.mu.Unlock()
	if c != nil {
		c.close()
	}
}

// Size returns the number of open connections, and of sessions that may hold symbols.
func (s *Server[K]) Size() (connections, sessions int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions.mu.Lock()
	defer s.sessions.mu.Unlock()
	return len(s.connections), s.sessions.order.Len()
}

// sessions bounds how many sessions hold symbols.
type sessions struct {
	limit int

	mu     sync.Mutex
	order  list.List // of *graph.Session, the last used first
	places map[*graph.Session]*list.Element
}

// used notes that session has written a payload, and empties those that are over the limit.
func (s *sessions) used(session *graph.Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.places == nil {
		s.places = map[*graph.Session]*list.Element{}
	}
	if place := s.places[session]; place != nil {
		s.order.MoveToFront(place)
	} else {
		s.places[session] = s.order.PushFront(session)
	}
	for s.order.Len() > max(s.limit, 0) {
		s.remove(s.order.Back().Value.(*graph.Session))
	}
}

func (s *sessions) reset(session *graph.Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(session)
}

func (s *sessions) remove(session *graph.Session) {
	session.Reset()
	if place := s.places[session]; place != nil {
		s.order.Remove(place)
		delete(s.places, session)
	}
}
