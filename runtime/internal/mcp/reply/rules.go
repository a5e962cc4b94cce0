package reply

import (
	"errors"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Rules say what becomes of a tool's results.
type Rules struct {
	settings Settings
	server   *common
	config   *config.Config // of settings.encoding

	bases store.Shelf
}

func rulesFor(server *common, s Settings) *Rules {
	c := config.New(s.encoding())
	return &Rules{settings: s, server: server, config: c, bases: store.ShelfOf(&c.Delta)}
}

// newRules refuses settings that suit no tool.
func newRules(server *common, s Settings) (*Rules, error) {
	r := rulesFor(server, s)
	switch {
	case s.MaxSessions != server.settings.MaxSessions:
		return nil, errors.New("mcptool.MaxSessions limits the whole server; give it to New")
	case s.Pages.Tokens > 0 && s.Principals != server.settings.Principals:
		return nil, errors.New("one tool reads the pages of all, so give mcptool.Principal to New or Convert, beside mcptool.DefaultBudget")
	case config.New(s.Encoding[len(server.settings.Encoding):]).Delta.Store != nil:
		return nil, errors.New("mcptool.UseStore holds the state of the whole server; give it to New or Convert")
	case s.Pages.Tokens > 0 && server.settings.Pages.Tokens <= 0:
		return nil, errors.New("mcptool.DefaultBudget adds a tool to the server; give it to New or Convert, and then another to this tool")
	case s.KeepStructured && r.reduces():
		return nil, errors.New("mcptool.KeepStructured would send what a selection or a budget leaves out; use one or the other")
	case s.Deltas:
		return r, fault.AsError(deltawire.CheckKey(r.config.Delta.Key))
	}
	return r, nil
}

// reduces reports whether a result may lose something to a selection or a budget.
func (r *Rules) reduces() bool {
	s := &r.settings
	return r.config.Narrow != nil || r.config.Fit != nil || s.Fields || s.Budget != nil || s.Pages.Tokens > 0
}

// switchedOff reports whether a Converter leaves the results as they are.
func (r *Rules) switchedOff() bool {
	return r.server.kind == converted && r.settings.JSON && !r.reduces()
}

// DropsStructured reports whether results lose their structured content, and the tool its output schema.
func (r *Rules) DropsStructured() bool {
	return r != nil && !r.settings.KeepStructured && !r.switchedOff()
}
