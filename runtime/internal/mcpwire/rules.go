package mcpwire

import (
	"errors"
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Rules say what becomes of a tool's results.
type Rules struct {
	settings Settings
	server   *Server
	config   *config.Config // the sum of settings.Encoding
	bases    store.Scoped
	// layout is settings.Encoding without the selection and the budget, which are steps of their own.
	layout []gcf.Option
	// verbatim says that a text changes only if a selection or a budget demands it.
	verbatim bool
}

func rulesFor(server *Server, s Settings) *Rules {
	c := config.New(s.Encoding)
	whole := func(c *config.Config) {
		c.Narrow, c.Selection, c.Budget, c.Fit = nil, config.Selection{}, config.Budget{}, nil
	}
	layout := slices.Clip(slices.Concat([]gcf.Option{gcf.Dense()}, s.Encoding, []gcf.Option{whole}))
	return &Rules{settings: s, server: server, config: c, bases: store.Open(&c.Delta), layout: layout}
}

// newRules refuses settings that suit no tool.
func newRules(server *Server, s Settings) (*Rules, error) {
	r, all := rulesFor(server, s), &server.all.settings
	switch {
	case s.Pages.Tokens > 0 && (s.Principals != all.Principals || !server.HasPages()):
		return nil, errors.New("one tool reads the pages of all, so give mcptool.DefaultBudget and mcptool.Principal to New or Convert; a tool may then have another budget")
	case config.New(s.Encoding[len(all.Encoding):]).Delta.Store != nil:
		return nil, errors.New("mcptool.UseStore holds the state of the whole server; give it to New or Convert")
	case r.config.Budget.Offset != 0 || r.config.Budget.Limited && r.config.Budget.Tokens <= 0:
		return nil, errors.New("mcptool.Encoding takes no gcf.Offset, and only a positive gcf.Budget; for pages, use mcptool.DefaultBudget")
	case s.KeepStructured && r.reduces():
		return nil, errors.New("mcptool.KeepStructured would send what a selection or a budget leaves out; use one or the other")
	case s.Deltas:
		return r, new(deltawire.NewProducer(reflect.TypeFor[any](), r.config)).Check() // fails for a malformed key
	}
	return r, nil
}

// selection is the option for the members that the server has selected.
func (r *Rules) selection(c *config.Config) {
	c.Narrow, c.Selection = r.config.Narrow, r.config.Selection
}

// reduces reports whether a result may lose something to a selection or a budget.
func (r *Rules) reduces() bool {
	s := &r.settings
	return r.config.Narrow != nil || r.config.Budget.Limited || s.Fields || s.Budget != nil || s.Pages.Tokens > 0
}

// switchedOff reports whether a Converter leaves the results as they are.
func (r *Rules) switchedOff() bool {
	return r.server.kind == converted && r.settings.JSON && !r.reduces()
}

// DropsStructured reports whether the tool loses its output schema, and its results the structured content
// that only repeats their text. A selection cannot reach every such copy, so under one a verbatim result loses it too.
func (r *Rules) DropsStructured() bool {
	return r != nil && !r.settings.KeepStructured && !r.switchedOff() && (!r.verbatim || r.config.Narrow != nil)
}

// limit returns the least budget that the options set. A positive own, from a call's input, takes the place of the default.
func (r *Rules) limit(own int) Limit {
	limit := r.settings.Pages
	if b := r.settings.Budget; b != nil && b.Count != nil {
		limit.Count = b.Count
	}
	if own > 0 {
		limit.Tokens = own
	}
	if b := r.config.Budget; b.Limited && (limit.Tokens <= 0 || b.Tokens < limit.Tokens) {
		return Limit{b.Tokens, b.Count}
	}
	return limit
}
