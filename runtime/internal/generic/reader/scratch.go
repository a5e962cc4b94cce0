package reader

// maxSpare bounds the list that Borrow searches.
const maxSpare = 8

// Borrow returns a zero T that would otherwise be an allocation for each call, since its address
// goes to a function value.
func Borrow[T any](r *Reader) *T {
	for i, spare := range &r.spare {
		if p, ok := spare.(*T); ok {
			r.spare[i] = nil
			return p
		}
	}
	return new(T)
}

// GiveBack returns what Borrow lent.
func GiveBack[T any](r *Reader, p *T) {
	var zero T
	*p = zero
	i := 0
	for i < maxSpare-1 && r.spare[i] != nil {
		i++
	}
	r.spare[i] = p
}

// Buffer returns scratch space, whose contents last until the next value is taken.
func Buffer(r *Reader) *[]byte { return &r.text }
