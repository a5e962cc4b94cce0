package delta

import (
	"context"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Producer writes the answers to queries whose results are values of T. It keeps what it needs of
// recent results to make deltas, and is safe for concurrent use. Make one with [NewProducer].
type Producer[T any] struct {
	form    *form[T]
	request deltawire.Request // without a root
	session *graphwire.Session
}

// NewProducer returns a producer that has sent nothing.
func NewProducer[T any](opts ...gcf.Option) *Producer[T] {
	c := config.New(opts)
	p := &Producer[T]{form: formOf[T](), request: deltawire.Request{Context: context.Background(), Config: c, Bases: store.Open(&c.Delta)}}
	if p.form.err == nil && !p.form.isGraph() {
		p.form.err = checkKey(p.form.Type, c.Delta.Key)
	}
	return p
}

// For returns a view of p that makes deltas only against results sent in the same scope. Give each
// user or conversation its own, since a delta names what its base held. All views share one store
// and its limits, and a scope takes no memory beyond its results, so it needs no closing.
func (p *Producer[T]) For(scope string) *Producer[T] {
	view := *p
	view.request.Bases.Scope = scope
	return &view
}

// WithContext returns a view of p that gives ctx to its [Store]. It is meant for one request.
func (p *Producer[T]) WithContext(ctx context.Context) *Producer[T] {
	view := *p
	view.request.Context = ctx
	return &view
}

// Forget frees the results that were sent in the scope of p, without waiting for them to expire.
// The scope's next answer is a full payload, unless a value other than a graph is unchanged. In a
// [Store] that is shared, the scope loses the results of the other producers too.
func (p *Producer[T]) Forget() {
	if p.form != nil {
		p.request.Bases.Forget(p.request.Context)
	}
}

// WithSession returns a view of p that writes full graph payloads through s, so that they refer to
// the symbols that the reader has. Deltas never depend on a session, and only graphs use it. The
// budget and the limit on output of s hold beside those of p. A nil s gives a view without a session.
func (p *Producer[T]) WithSession(s *graph.Session) *Producer[T] {
	view := *p
	view.session = nil
	if s != nil {
		view.session = graphwire.Open(s)
	}
	return &view
}

// Respond returns the payload that brings a reader from priorRoot to v: unchanged, a delta, or all
// of v. priorRoot is what the reader sent; if it is empty or unknown the payload is a full one.
//
// A lost reply does no harm, except on a session, which counts the symbols of a full payload as
// sent at once. Use [Producer.Prepare] there if a reply may not arrive.
func (p *Producer[T]) Respond(v T, priorRoot string) ([]byte, error) {
	data, commit, err := p.Prepare(v, priorRoot)
	if err == nil {
		commit()
	}
	return data, err
}

// Prepare is Respond for a reply that may not arrive. The session, if there is one, counts its
// symbols as sent only once commit is called.
func (p *Producer[T]) Prepare(v T, priorRoot string) (data []byte, commit func(), err error) {
	at, err := p.form.source(&v)
	if err != nil {
		return nil, nil, err
	}
	r := p.request
	r.PriorRoot = priorRoot
	if !p.form.isGraph() {
		data, err = r.RespondValue(p.form.schema, p.keyAt, func(w *record.Writer) { p.form.Encode(w, at) })
		if err != nil {
			return nil, nil, err
		}
		return data, func() {}, nil
	}
	if p.session != nil {
		own := p.session.Config()
		if err := graphwire.CheckOptions(own); err != nil {
			return nil, nil, fault.AsError(err)
		}
		r.Config = r.Config.Within(own.Budget)
		r.Config.MaxOutput = min(r.Config.MaxOutput, own.MaxOutput)
	}
	g := graphwire.New(r.Config)
	defer graphwire.Release(g)
	p.form.ToGraph(g, at)
	data, commit, failure := r.RespondGraph(g, p.session)
	return data, commit, fault.AsError(failure)
}
