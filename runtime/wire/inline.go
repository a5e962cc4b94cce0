package wire

// The compiler inlines a method of an aliased type into generated code only if the package that it
// imports, this one, has inlined that method itself.
//
//nolint:unused // Being compiled is its use.
func exportBodies(e *Encoder, c *Columns, r *Reader) {
	if e.Next() && e.Survey() && c.Comparing() && r.Present() {
		e.End()
		e.String(0, "")
		r.End()
	}
}
