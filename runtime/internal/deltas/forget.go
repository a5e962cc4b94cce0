package deltas

// Forget drops the bases of a scope.
func (p *Producer) Forget(scope string) {
	s := &p.store
	s.mu.Lock()
	defer s.mu.Unlock()
	for at, e := range s.bases {
		if at.scope == scope {
			s.remove(e)
		}
	}
}
