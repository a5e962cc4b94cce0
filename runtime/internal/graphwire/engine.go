package graphwire

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// Sealed holds the engine of a public type. Embedding it adds no exported name to that type, and
// still lets the runtime's other packages reach the engine, with Open.
type Sealed[T any] struct{ content T }

func (s *Sealed[T]) open() *T { return &s.content }

// Open returns the engine of a type that embeds a Sealed.
func Open[T any](public interface{ open() *T }) *T { return public.open() }

// settings are those of a Session or a Receiver. The zero value has the defaults.
type settings struct{ given *config.Config }

// Configure must come before any other use.
func (s *settings) Configure(c *config.Config) { s.given = c }

// Config returns the settings.
func (s *settings) Config() *config.Config { return cmp.Or(s.given, config.Default) }
