package mcpwire

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"sync"
)

// Converter finds the rules for tools that know nothing of GCF.
type Converter struct {
	*Server
	adapted *sync.Map // see [Adapted]
	apps    sync.Map  // from the name of each tool that has been listed to whether it is an app's
	checked sync.Once
}

// NewConverter returns an error for an option that needs a typed handler.
func NewConverter(opts []Option, adapted *sync.Map) (*Converter, error) {
	c := &Converter{Server: NewServer(opts), adapted: adapted}
	c.kind = converted
	if _, err := c.converting(c.all.settings); err != nil {
		return nil, err
	}
	for _, tool := range c.all.settings.Tools {
		rules, err := c.converting(c.rulesOf(tool.Name).settings.With(tool.Options))
		if err != nil {
			return nil, fmt.Errorf("tool %q: %w", tool.Name, err)
		}
		c.tools.Store(tool.Name, rules)
	}
	return c, nil
}

func (c *Converter) converting(s Settings) (*Rules, error) {
	switch all := &c.all.settings; {
	case len(s.Tools) > len(all.Tools) || len(s.Skip) > len(all.Skip):
		return nil, errors.New("mcptool.ForTool and mcptool.Skip name tools themselves; give them to Convert")
	case s.Session || s.Budget != nil:
		return nil, errors.New("mcptool.Session and mcptool.Budget need a tool that is added with AddTool; for a budget, use mcptool.DefaultBudget")
	}
	c.explain(&s, false)
	return newRules(c.Server, s)
}

// For returns the rules of a tool, or nil if its calls pass through.
func (c *Converter) For(tool string) *Rules {
	_, isAdapted := c.adapted.Load(tool)
	isApp, _ := c.apps.Load(tool)
	// Under the switch a tool still takes its added arguments, since a client may have listed them.
	r := c.rulesOf(tool)
	if isApp == true || isAdapted || tool == PageTool || slices.Contains(c.all.settings.Skip, tool) || r.switchedOff() && !r.AddsArguments() {
		return nil
	}
	return r
}

// ForUnknown returns the rules for a result whose tool is not known. That may be one that passes through,
// so only the selection and the budget hold.
func (c *Converter) ForUnknown() (*Rules, error) {
	for _, rules := range c.tools.Range {
		if !reflect.DeepEqual(rules.(*Rules).config.Selection, c.all.config.Selection) {
			return nil, errors.New("the tool of this result is no longer known, and so neither is what to leave out of it; call the tool again, unless it must not run twice")
		}
	}
	r := *c.all
	r.verbatim = true
	return &r, nil
}

// Listed is For, for a tool that the server lists with the given _meta.
func (c *Converter) Listed(tool string, meta any) *Rules {
	c.apps.Store(tool, isForApp(meta))
	return c.For(tool)
}

// IsListed reports whether Listed has been told of a tool.
func (c *Converter) IsListed(tool string) bool {
	_, listed := c.apps.Load(tool)
	return listed
}

// EndOfList warns, the first time, of each name in the options that the list lacked. Such a name is
// likely misspelt, and then the tool that was meant is converted like any other.
func (c *Converter) EndOfList() {
	c.checked.Do(func() {
		names := slices.Clone(c.all.settings.Skip)
		for _, tool := range c.all.settings.Tools {
			names = append(names, tool.Name)
		}
		slices.Sort(names)
		for _, name := range slices.DeleteFunc(slices.Compact(names), c.IsListed) {
			slog.Warn("gcf: an option names a tool that the server does not list; check its spelling", "tool", name)
		}
	})
}
