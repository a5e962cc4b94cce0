package graphwire

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// Preview returns what Encode would write now, and leaves s as it is.
func (s *Session) Preview(g *Graph) ([]byte, *fault.Error) {
	if err := prepare(g); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.plan(g).render(g, len(g.Symbols))
	return g.appendRendered(nil)
}
