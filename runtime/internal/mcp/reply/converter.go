package reply

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"weak"
)

// Converter rewrites the JSON results of tools that know nothing of GCF.
type Converter[K comparable] struct {
	*Server[K]
	skipped map[string]bool
	adapted *Names
}

// NewConverter returns an error for an option that needs a typed handler. adapted may be nil.
func NewConverter[K comparable](opts []Option, adapted *Names) (*Converter[K], error) {
	c := &Converter[K]{Server: NewServer[K](opts), skipped: map[string]bool{}, adapted: adapted}
	c.kind = converted
	all := c.settings
	if _, err := c.converting(all); err != nil {
		return nil, err
	}
	own := map[string]Settings{}
	for _, tool := range all.Tools {
		s, known := own[tool.Name]
		if !known {
			s = all
		}
		own[tool.Name] = s.With(tool.Options)
	}
	for name, s := range own {
		rules, err := c.converting(s)
		if err != nil {
			return nil, fmt.Errorf("tool %q: %w", name, err)
		}
		c.tools.Store(name, rules)
	}
	for _, name := range all.Skip {
		c.skipped[name] = true
	}
	return c, nil
}

func (c *Converter[K]) converting(s Settings) (*Rules, error) {
	switch {
	case len(s.Tools) > len(c.settings.Tools) || len(s.Skip) > len(c.settings.Skip):
		return nil, errors.New("mcptool.ForTool and mcptool.Skip name tools themselves; give them to Convert")
	case s.Session || s.MaxSessions != defaultMaxSessions:
		return nil, errors.New("sessions are for graphs, which need a tool that is added with AddTool")
	case s.Budget != nil:
		return nil, errors.New("mcptool.Budget needs a tool that is added with AddTool; use mcptool.DefaultBudget")
	}
	return newRules(c.common, s)
}

// For returns the rules of a tool, or nil if its calls pass through.
func (c *Converter[K]) For(tool string) *Rules {
	if c.skipped[tool] || c.adapted.has(tool) || tool == PageTool {
		return nil
	}
	// Under the switch a tool still takes its added arguments, since a client may have listed them.
	r := c.rulesOf(tool)
	if r.settings.JSON && !r.reduces() && !r.AddsArguments() {
		return nil
	}
	return r
}

// Names holds the names of the tools of one server that an adapter writes the results of.
type Names struct{ set sync.Map }

// Add notes a tool.
func (n *Names) Add(tool string) { n.set.Store(tool, nil) }

func (n *Names) has(tool string) (ok bool) {
	if n != nil {
		_, ok = n.set.Load(tool)
	}
	return ok
}

var adaptedByServer sync.Map // from a weak pointer to *Names

// Adapted returns the names for an SDK's server, which has no place for them. Its adapter and its
// Converter are made apart and in either order, and meet here.
func Adapted[S any](server *S) *Names {
	key := weak.Make(server)
	names, known := adaptedByServer.LoadOrStore(key, new(Names))
	if !known {
		runtime.AddCleanup(server, func(key weak.Pointer[S]) { adaptedByServer.Delete(key) }, key)
	}
	return names.(*Names)
}
