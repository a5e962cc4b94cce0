package graph

import (
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// Session writes the graphs of one conversation. A symbol that the reader already has, with the same
// score and provenance, becomes a bare reference to its ID. No ID is ever given a second meaning, so
// a reply that is lost, late or repeated can make a [Receiver] refuse a reference, but not misread it.
//
// A Session is safe for concurrent use, but belongs to one reader: never share it between users or
// conversations. Past one of its limits it writes a full payload and resets itself.
//
// The zero Session is ready for use, with the default options.
type Session struct{ sealedSession }

type sealedSession = graphwire.Sealed[graphwire.Session]

// NewSession returns a session that has sent nothing. A gcf.Budget among the options holds for each payload.
func NewSession(opts ...gcf.Option) *Session {
	s := new(Session)
	s.engine().Configure(config.New(opts))
	return s
}

func (s *Session) engine() *graphwire.Session { return graphwire.Open(&s.sealedSession) }

// Marshal encodes the graph v and records its symbols as sent. After an error nothing is recorded.
func (s *Session) Marshal(v any) ([]byte, error) {
	return graphwire.Committed(s.Prepare(v))
}

// Prepare is Marshal for a payload that may not arrive. Its symbols count as sent only once commit
// is called; until then, other payloads declare them in full. Calling commit again does nothing.
func (s *Session) Prepare(v any) (data []byte, commit func(), err error) {
	return s.prepare(v, s.engine().Config())
}

func (s *Session) prepare(v any, c *config.Config) (data []byte, commit func(), err error) {
	g, failure := graphOf(v, c)
	if failure != nil {
		return nil, nil, fault.AsError(failure)
	}
	defer graphwire.Release(g)
	data, commit, failure = s.engine().Encode(g)
	return data, commit, fault.AsError(failure)
}

func graphOf(v any, c *config.Config) (*graphwire.Graph, *fault.Error) {
	g, err := govalue.GraphOf(v, c)
	if g == nil && err == nil {
		err = fault.New(fault.UnsupportedType, `this %T is nil or not a graph; use a graph.Payload, or tag a field gcf:",symbols"`, v)
	}
	return g, err
}

// Size returns the number of symbols that count as sent.
func (s *Session) Size() int { return s.engine().Size() }

// Transmitted reports whether a symbol of this name, of any kind, counts as sent.
func (s *Session) Transmitted(name string) bool { return s.engine().Transmitted(name) }

// Reset forgets all symbols, whose IDs are not given again. Call it when the reader has lost its context.
func (s *Session) Reset() { s.engine().Reset() }

// Receiver reads the payloads of one session, so a new Session needs a new Receiver. It is safe for
// concurrent use. The zero Receiver is ready for use, with the default options.
type Receiver struct{ sealedReceiver }

type sealedReceiver = graphwire.Sealed[graphwire.Receiver]

// NewReceiver returns a receiver that knows no symbol.
func NewReceiver(opts ...gcf.Option) *Receiver {
	r := new(Receiver)
	graphwire.Open(&r.sealedReceiver).Configure(config.New(opts))
	return r
}

// Unmarshal is gcf.Unmarshal, with each bare reference replaced by the symbol it stands for. One
// that r does not know is an error, after which the sender should reset its session. A payload that
// fails teaches r nothing, and a graph without its final line feed fails as truncated.
func (r *Receiver) Unmarshal(data []byte, v any) error {
	engine := graphwire.Open(&r.sealedReceiver)
	return govalue.Unmarshal(data, v, engine.Config(), engine)
}
