package wire

// The compiler inlines a method of an aliased type into generated code only if the package that it
// imports, this one, has inlined that method itself.
//
//nolint:unused // Being compiled is its use.
func exportBodies(w *Writer, r *Reader, s *Shape) {
	if w.Object(s) && w.Array() && r.Present() {
		w.String("")
		w.Omit()
		w.Skip(1)
		r.End()
	}
}
