package graphwire

import (
	"strings"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Receiver is the reading side of one conversation. It is safe for concurrent use.
type Receiver struct {
	settings

	mu      sync.Mutex
	symbols map[label]Symbol
	learnt  []label // in the order in which they came, which is that in which they go
}

// label is an ID within one conversation, which a payload's token names. Without tokens there is only one.
type label struct {
	conversation string
	id           int
}

// Parse reads a graph payload into g and resolves its bare references. Calling commit makes its
// declarations known to later payloads; it must be called before g is changed or released.
func (r *Receiver) Parse(g *Graph, in *textio.Text) (commit func(), _ *fault.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	conversation := strings.Clone(header.Token(in.Header.Value(header.TokenField)).Conversation())
	err := Parse(g, in, func(id int) Symbol { return r.symbols[label{conversation, id}] })
	if err == nil && in.Unterminated {
		// The counts miss input that ends inside the last line, and what is learnt here is used again.
		err = in.Locate(fault.AsTruncated(fault.New(fault.Truncated, "the last line has no line feed, so it may be truncated; do not trim the payloads of a session")), in.End-1)
	}
	return func() {
		if err == nil && in.Header.Flag("session") {
			r.learn(g, conversation)
		}
	}, err
}

func (r *Receiver) learn(g *Graph, conversation string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.symbols == nil {
		r.symbols = make(map[label]Symbol)
	}
	for i, s := range g.Symbols {
		at := label{conversation, int(g.ids[i])}
		s.Distance = 0
		switch old, known := r.symbols[at]; {
		case old == s:
			continue
		case !known:
			r.learnt = append(r.learnt, at)
		case conversation != "":
			// A conversation gives an ID once, unless its store has gone back in time. Then neither is trusted.
			r.symbols[at] = Symbol{}
			continue
		}
		// Copies, so that the payload can be freed.
		s.Name, s.Kind, s.Provenance = strings.Clone(s.Name), strings.Clone(s.Kind), strings.Clone(s.Provenance)
		r.symbols[at] = s
	}
	// A reference to what is dropped is refused.
	for len(r.learnt) > max(r.Config().SessionSymbols, 0) {
		delete(r.symbols, r.learnt[0])
		r.learnt = r.learnt[1:]
	}
}
