package graphwire

import "time"

// SessionState is the part of a session that a store can keep between calls. It leaves out what has arrived,
// which differs for each token.
// It is stored, so its exported fields and their order must not change.
type SessionState struct {
	Entries []entry // only of a session that is suspended
	// First and Next bound the IDs that have been given since the last reset.
	First, Next uint32
	Began, Used time.Time
}

// entry is a symbol that a payload has declared, with its kind abbreviated and its score rounded. It may be
// referred to once such a payload is known to have arrived.
// It is stored, so its exported fields and their order must not change.
type entry struct {
	ID                     uint32
	Kind, Name, Provenance string
	Score                  float64
	arrived                bool
}

// IDSet has a bit for each ID of a session from First on. If First is 10, then the bytes 0b101 and 0b1 are
// the IDs 10, 12 and 18.
type IDSet string

// Resume makes a new session go on from a state, for a reader who has the given IDs.
func (s *Session) Resume(state SessionState, arrived IDSet) {
	s.SessionState = state
	for _, e := range state.Entries {
		bit := e.ID - s.First
		e.arrived = int(bit/8) < len(arrived) && arrived[bit/8]>>(bit%8)&1 == 1
		s.enter(&e)
	}
}

// Suspend is the reverse of Resume.
func (s *Session) Suspend() (SessionState, IDSet) {
	state, arrived := s.SessionState, make([]byte, (s.Next-s.First+7)/8)
	state.Entries = make([]entry, 0, len(s.entries))
	for _, e := range s.entries {
		state.Entries = append(state.Entries, *e)
		if bit := e.ID - s.First; e.arrived {
			arrived[bit/8] |= 1 << (bit % 8)
		}
	}
	return state, IDSet(arrived)
}
