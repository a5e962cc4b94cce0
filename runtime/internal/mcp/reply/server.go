package reply

import (
	"container/list"
	"strconv"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

const defaultMaxSessions = 1000

// Server holds what the tools of one MCP server share. K identifies a connection in the SDK.
type Server[K comparable] struct {
	settings Settings
	sessions *sessions

	mu          sync.Mutex
	connections map[K]*Connection
	opened      uint64
}

// NewServer returns a server without connections, whose options hold for each of its tools.
func NewServer[K comparable](opts []Option) *Server[K] {
	settings := Settings{MaxSessions: defaultMaxSessions}.With(opts)
	return &Server[K]{settings: settings, sessions: &sessions{limit: settings.MaxSessions}, connections: map[K]*Connection{}}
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
	s.opened++
	c = &Connection{
		// An SDK may use a key again, so the scope is not made from it.
		scope:    "connection " + strconv.FormatUint(s.opened, 10),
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
