package graph

import (
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// Receiver reads the payloads of one session, in the order they were sent. It is safe for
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
	return walker.Unmarshal(data, v, engine.Config(), engine)
}
