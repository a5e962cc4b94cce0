package graph

import (
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// Pack is gcf.Marshal of the graph v with gcf.Budget(budget, countTokens). It encodes as much as fits,
// header included: the nearest and then the best-scored symbols, and the edges between them. It does not
// change v. A budget too small for the header alone is an error. If opts have a budget too, the smaller holds.
//
// The header's budget= and tokens= replace those of v. The second counts itself, and is left out if
// no value makes it true. If any symbol is left out, so is the pack root, and the header has cut=true:
// gcf.Inspect reports that, and gcf.RequireComplete refuses it.
//
// countTokens is called a logarithmic number of times, with a whole payload that it must neither
// keep nor change. If it is nil, Pack uses an estimate that errs on the high side for o200k_base.
func Pack(v any, budget int, countTokens func([]byte) int, opts ...gcf.Option) ([]byte, error) {
	g, err := graphOf(v, config.New(opts).Within(config.Budget{Limited: true, Tokens: budget, Count: countTokens}))
	if err != nil {
		return nil, fault.AsError(err)
	}
	defer graphwire.Release(g)
	data, err := graphwire.Encode(nil, g)
	return data, fault.AsError(err)
}

// Pack is the function [Pack] within the session. Bare references take less of the budget, and the
// symbols that are left out do not count as sent. The session is not locked while countTokens runs.
func (s *Session) Pack(v any, budget int, countTokens func([]byte) int) ([]byte, error) {
	return graphwire.Committed(s.PreparePack(v, budget, countTokens))
}

// PreparePack is to [Session.Pack] what [Session.Prepare] is to [Session.Marshal].
func (s *Session) PreparePack(v any, budget int, countTokens func([]byte) int) (data []byte, commit func(), err error) {
	return s.prepare(v, s.engine().Config().Within(config.Budget{Limited: true, Tokens: budget, Count: countTokens}))
}
