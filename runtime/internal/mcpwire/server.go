package mcpwire

import (
	"context"
	"crypto/rand"
	"runtime"
	"sync"
	"weak"

	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Server holds what the tools of one MCP server share.
type Server struct {
	kind        byte         // starts its handles
	all         *Rules       // of a tool without options of its own
	store       store.Scoped // of sessions and pages
	tools       sync.Map     // from a name to *Rules
	connections sync.Map     // from an SDK's key to the scope of that connection's state
	needs       sync.Map     // the paragraphs of the primer that some tool needs
}

// The kinds of server.
const (
	typed     = 't'
	converted = 'c'
)

// NewServer returns a server whose options hold for each of its tools.
func NewServer(opts []Option) *Server {
	s := &Server{kind: typed}
	s.all = rulesFor(s, Settings{}.With(opts))
	s.store = store.Open(&s.all.config.Delta)
	return s
}

func (s *Server) rulesOf(tool string) *Rules {
	if own, ok := s.tools.Load(tool); ok {
		return own.(*Rules)
	}
	return s.all
}

// HasPages reports whether the server needs the PageTool.
func (s *Server) HasPages() bool { return s.all.settings.Pages.Tokens > 0 }

// Open notes a connection, and reports whether it is new. The caller must Close a new one when it ends.
func (s *Server) Open(key any) (isNew bool) {
	// An SDK may use a key again, so the scope is not made from it.
	_, known := s.connections.LoadOrStore(key, "connection "+rand.Text())
	return !known
}

// Close frees what is kept for a connection. What a call stores after that goes when it expires.
func (s *Server) Close(key any) {
	scope, known := s.connections.LoadAndDelete(key)
	if !known || s.isShared() {
		return
	}
	forget := func(all store.Scoped) { _ = all.Store.Forget(context.Background(), scope.(string)) } // memory cannot fail
	forget(s.store)
	forget(s.all.bases)
	for _, rules := range s.tools.Range {
		forget(rules.(*Rules).bases)
	}
}

// isShared reports whether replicas may share the store. They share no connection.
func (s *Server) isShared() bool { return s.all.config.Delta.Store != nil }

var adaptedByServer sync.Map // from a weak pointer to *sync.Map

// Adapted returns the tools that an adapter has added to an SDK's server, each with its [Arguments]. The
// server has no place for them. Its adapter and its Converter are made apart and in either order, and meet here.
func Adapted[S any](server *S) *sync.Map {
	key := weak.Make(server)
	tools, known := adaptedByServer.LoadOrStore(key, new(sync.Map))
	if !known {
		runtime.AddCleanup(server, func(key weak.Pointer[S]) { adaptedByServer.Delete(key) }, key)
	}
	return tools.(*sync.Map)
}
