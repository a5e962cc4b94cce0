package graphwire

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// settings are those of a Session or a Receiver. The zero value has the defaults.
type settings struct{ given *config.Config }

// Configure must come before any other use.
func (s *settings) Configure(c *config.Config) { s.given = c }

// Config returns the settings.
func (s *settings) Config() *config.Config { return cmp.Or(s.given, config.Default) }
