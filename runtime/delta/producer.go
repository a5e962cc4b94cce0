package delta

import (
	"context"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// Producer writes the answers to queries whose results are values of T. It keeps what it needs of
// recent results to make deltas, and is safe for concurrent use. Make one with [NewProducer].
type Producer[T any] struct{ engine deltawire.Producer }

// NewProducer returns a producer that has sent nothing.
func NewProducer[T any](opts ...gcf.Option) *Producer[T] {
	return &Producer[T]{deltawire.NewProducer(reflect.TypeFor[T](), config.New(opts))}
}

// For returns a view of p that makes deltas only against results sent in the same scope. Give each
// user or conversation its own, since a delta names what its base held. All views share one store
// and its limits, and a scope takes no memory beyond its results, so it needs no closing.
func (p *Producer[T]) For(scope string) *Producer[T] {
	view := *p
	view.engine.Bases.Scope = scope
	return &view
}

// WithContext returns a view of p that gives ctx to its [Store]. It is meant for one request.
func (p *Producer[T]) WithContext(ctx context.Context) *Producer[T] {
	view := *p
	view.engine.Context = ctx
	return &view
}

// Forget frees the results that were sent in the scope of p, without waiting for them to expire.
// The scope's next answer is a full payload, unless a value other than a graph is unchanged. In a
// [Store] that is shared, the scope loses the results of the other producers too.
func (p *Producer[T]) Forget() {
	if p.engine.Bases.Store != nil {
		p.engine.Bases.Forget(p.engine.Context)
	}
}

// WithSession returns a view of p that writes full graph payloads through s, so that they refer to
// the symbols that the reader has. Deltas never depend on a session, and only graphs use it. The
// budget and the limit on output of s hold beside those of p. A nil s gives a view without a session.
func (p *Producer[T]) WithSession(s *graph.Session) *Producer[T] {
	view := *p
	view.engine.Session = s
	return &view
}

// Respond returns the payload that brings a reader from priorRoot to v: unchanged, a delta, or all
// of v. priorRoot is what the reader sent; if it is empty or unknown the payload is a full one.
//
// A lost reply does no harm, except on a session, which counts the symbols of a full payload as
// sent at once. Use [Producer.Prepare] there if a reply may not arrive.
func (p *Producer[T]) Respond(v T, priorRoot string) ([]byte, error) {
	return graphwire.Committed(p.Prepare(v, priorRoot))
}

// Prepare is Respond for a reply that may not arrive. The session, if there is one, counts its
// symbols as sent only once commit is called.
func (p *Producer[T]) Prepare(v T, priorRoot string) (data []byte, commit func(), err error) {
	return p.engine.Prepare(&v, priorRoot)
}
