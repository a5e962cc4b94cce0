package graphwire

// Sealed holds the engine of a public type. Embedding it adds no exported name to that type, and
// still lets the runtime's other packages reach the engine, with Open.
type Sealed[T any] struct{ content T }

func (s *Sealed[T]) open() *T { return &s.content }

// Open returns the engine of a type that embeds a Sealed.
func Open[T any](public interface{ open() *T }) *T { return public.open() }
