package delta

import (
	"context"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Producer writes the answers to queries whose results are values of T. It keeps what it needs of
// recent results to make deltas, and is safe for concurrent use. Make one with [NewProducer].
type Producer[T any] struct {
	form    *form[T]
	config  *config.Config
	keyErr  *fault.Error
	ctx     context.Context
	shelf   store.Shelf
	session *graphwire.Session
}

// NewProducer returns a producer that has sent nothing.
func NewProducer[T any](opts ...gcf.Option) *Producer[T] {
	c := config.New(opts)
	return &Producer[T]{form: formOf[T](), config: c, keyErr: checkKey(reflect.TypeFor[T](), c.Delta.Key), ctx: context.Background(), shelf: store.ShelfOf(&c.Delta)}
}

// For returns a view of p that makes deltas only against results sent in the same scope. Give each
// user or conversation its own, since a delta names what its base held. All views share one store
// and its limits, and a scope takes no memory beyond its results, so it needs no closing.
func (p *Producer[T]) For(scope string) *Producer[T] {
	view := *p
	view.shelf.Scope = scope
	return &view
}

// WithContext returns a view of p that gives ctx to its [Store]. It is meant for one request.
func (p *Producer[T]) WithContext(ctx context.Context) *Producer[T] {
	view := *p
	view.ctx = ctx
	return &view
}

// Forget frees the results that were sent in the scope of p, without waiting for them to expire.
// The scope's next answer is a full payload, unless a value other than a graph is unchanged. In a
// [Store] that is shared, the scope loses the results of the other producers too.
func (p *Producer[T]) Forget() {
	if p.config != nil {
		p.shelf.Forget(p.ctx)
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
	request := deltawire.Request{Shelf: p.shelf, PriorRoot: priorRoot}
	if !p.form.isGraph() {
		data, err = p.respondValue(request, at)
		if err != nil {
			return nil, nil, err
		}
		return data, func() {}, nil
	}
	c := p.config
	if p.session != nil {
		own := p.session.Config()
		if err := graphwire.CheckOptions(own); err != nil {
			return nil, nil, fault.AsError(err)
		}
		c = c.Within(own.Budget)
		c.MaxOutput = min(c.MaxOutput, own.MaxOutput)
	}
	g := graphwire.New(c)
	defer graphwire.Release(g)
	p.form.ToGraph(g, at)
	data, commit, failure := (&deltawire.Producer{Config: c}).RespondGraph(p.ctx, request, g, p.session)
	return data, commit, fault.AsError(failure)
}

func (p *Producer[T]) respondValue(request deltawire.Request, at rawmem.Address) ([]byte, error) {
	if p.keyErr != nil {
		return nil, fault.AsError(new(*p.keyErr)) // a copy, since a caller may change it
	}
	engine, w := deltawire.Producer{Config: p.config}, writer.New(p.config)
	if engine.IsSet(&p.form.schema) {
		writer.SetKeepEmpty(w)
	}
	p.form.Encode(w, at)
	return engine.RespondValue(p.ctx, request, p.form.schema, p.keyAt, w)
}
