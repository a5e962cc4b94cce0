package reader

import "github.com/gcfgen/gcfgen/runtime/internal/generic/parser"

// bindConstants arranges the constants of the packed row v once for all rows of its table.
func (r *Reader) bindConstants(b *binding, v *parser.Value, k *parser.Packing) {
	constants := make([]parser.Value, len(b.shape.Names))
	r.arrange(constants, k.Constants, v, b)
	b.constants = &constants
}

// arrangePacked puts the members of the packed row v in the order of the bound shape.
func (r *Reader) arrangePacked(arranged []parser.Value, v *parser.Value, b *binding) {
	copy(arranged, *b.constants)
	for i, cell := range r.doc.Packing(v).Cells(&r.doc.Document, v) {
		if field := b.fields[i]; field >= 0 {
			arranged[field] = *cell
		} else if !r.skip(b, v, i, cell) {
			return
		}
	}
}
