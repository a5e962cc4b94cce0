package graphwire

import (
	"strings"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// Receiver is the reading side of one conversation. It is safe for concurrent use.
type Receiver struct {
	settings

	mu      sync.Mutex
	symbols map[int]Symbol
}

// Parse reads a graph payload into g and resolves its bare references. Calling commit makes its
// declarations known to later payloads; it must be called before g is changed or released.
func (r *Receiver) Parse(g *Graph, in *source.Text) (commit func(), _ *fault.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	err := Parse(g, in, func(id int) (Symbol, bool) {
		s, ok := r.symbols[id]
		return s, ok
	})
	if err == nil && in.Unterminated {
		// The counts miss input that ends inside the last line, and what is learnt here is used again.
		err = in.Locate(fault.AsTruncated(fault.New(fault.Truncated, "the last line has no line feed, so it may be truncated; do not trim the payloads of a session")), in.End-1)
	}
	return func() {
		if err == nil && in.Header.Flag("session") {
			r.learn(g)
		}
	}, err
}

func (r *Receiver) learn(g *Graph) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.symbols == nil {
		r.symbols = make(map[int]Symbol)
	}
	for i, s := range g.Symbols {
		id := int(g.ids[i])
		s.Distance = 0
		// Beyond the limit a symbol is not kept, and a reference to it is refused.
		if old, known := r.symbols[id]; old != s && (known || len(r.symbols) < r.Config().SessionSymbols) {
			// Copies, so that the payload can be freed.
			s.Name, s.Kind, s.Provenance = strings.Clone(s.Name), strings.Clone(s.Kind), strings.Clone(s.Provenance)
			r.symbols[id] = s
		}
	}
}
