package reply

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// Conversion holds the settings that only a [Converter] has.
type Conversion struct {
	Skip           []string
	Tools          []ToolOptions
	KeepStructured bool
	OnConvert      func(ctx context.Context, tool string, before, after int)
}

// ToolOptions are those of one tool, on top of the server's.
type ToolOptions struct {
	Name    string
	Options []Option
}

func (c *Conversion) isSet() bool {
	return c.Skip != nil || c.Tools != nil || c.KeepStructured || c.OnConvert != nil
}

// Converter rewrites the JSON results of tools that know nothing of GCF.
type Converter struct {
	all   *Rules
	tools map[string]*Rules // nil for a tool that is skipped
}

// NewConverter returns an error for an option that needs a typed handler.
func NewConverter(opts []Option) (*Converter, error) {
	all := Settings{}.With(opts)
	own := map[string]Settings{}
	for _, tool := range all.Tools {
		s, known := own[tool.Name]
		if !known {
			s = all
		}
		own[tool.Name] = s.With(tool.Options)
	}
	rules, err := newRules(all)
	if err != nil {
		return nil, err
	}
	c := &Converter{all: rules, tools: map[string]*Rules{}}
	for name, s := range own {
		if len(s.Tools) > len(all.Tools) || len(s.Skip) > len(all.Skip) {
			return nil, fmt.Errorf("tool %q: mcptool.ForTool and mcptool.Skip name tools themselves; give them to Convert", name)
		}
		c.tools[name], err = newRules(s)
		if err != nil {
			return nil, fmt.Errorf("tool %q: %w", name, err)
		}
	}
	for _, name := range all.Skip {
		c.tools[name] = nil
	}
	return c, nil
}

// Rules say what becomes of one tool's results.
type Rules struct {
	settings Settings
	config   *config.Config
	reduces  bool // by a selection or a budget
}

// newRules returns nil if the settings change no result.
func newRules(s Settings) (*Rules, error) {
	s.Encoding = s.encoding()
	c := config.New(s.Encoding)
	r := &Rules{settings: s, config: c, reduces: c.Narrow != nil || c.Fit != nil}
	switch {
	case s.Deltas || s.Session || s.Budget != nil || s.Principal != nil || s.MaxSessions != 0:
		return nil, errors.New("deltas, sessions and mcptool.Budget need a tool that is added with AddTool; for a fixed budget, give gcf.Budget to mcptool.Encoding")
	case s.KeepStructured && r.reduces:
		return nil, errors.New("mcptool.KeepStructured would send what a selection or a budget leaves out; use one or the other")
	case s.JSON && !r.reduces:
		r = nil
	}
	return r, nil
}

// For returns the rules of a tool, or nil if its results pass through.
func (c *Converter) For(tool string) *Rules {
	if r, own := c.tools[tool]; own {
		return r
	}
	return c.all
}

// DropsStructured reports whether results lose their structured content, and the tool its output schema.
func (r *Rules) DropsStructured() bool { return r != nil && !r.settings.KeepStructured }

// adaptedKey leads to the flag by which a tool that was added through an adapter says so.
type adaptedKey struct{ tool string }

// Watch returns the context for a tool's handler, and a function that reports afterwards whether an
// adapter has written its result.
func Watch(ctx context.Context, tool string) (_ context.Context, adapted func() bool) {
	flag := new(atomic.Bool)
	return context.WithValue(ctx, adaptedKey{tool}, flag), flag.Load
}

func noteAdapted(ctx context.Context, tool string) {
	if flag, ok := ctx.Value(adaptedKey{tool}).(*atomic.Bool); ok {
		flag.Store(true)
	}
}
