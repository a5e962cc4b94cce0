package reply

import (
	"errors"
	"fmt"
)

// Converter rewrites the JSON results of tools that know nothing of GCF.
type Converter[K comparable] struct {
	*Server[K]
	skipped map[string]bool
	adapted *AdaptedTools
}

// NewConverter returns an error for an option that needs a typed handler. adapted may be nil.
func NewConverter[K comparable](opts []Option, adapted *AdaptedTools) (*Converter[K], error) {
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
		return nil, errors.New("sessions are for graphs, so mcptool.Session and MaxSessions need a tool that is added with AddTool")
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
	if r.switchedOff() && !r.AddsArguments() {
		return nil
	}
	return r
}
