package delta

// Forget frees the results that were sent in the scope of p, without waiting for them to expire.
// The scope's next answer is a full payload, unless a keyed set is unchanged.
func (p *Producer[T]) Forget() { p.engine.Forget(p.scope) }
