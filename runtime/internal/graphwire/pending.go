package graphwire

// Pending is a payload that has been written but is not known to have arrived.
type Pending struct {
	session  *Session
	epoch    int
	declared []declaration
}

type declaration struct {
	entry   *entry
	version int
}

// Commit records that the payload has arrived. Calling it again does nothing.
func (p *Pending) Commit() {
	s := p.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.epoch != s.epoch && len(p.declared) > 0 {
		// The reader has just been given IDs from before a reset, which may cover newer ones.
		for _, r := range s.entries {
			s.confirm(r, false)
		}
	} else {
		// A declaration that has been overtaken leaves the reader with an old version.
		for _, d := range p.declared {
			s.confirm(d.entry, d.version == d.entry.version)
		}
	}
	p.declared = nil
}
