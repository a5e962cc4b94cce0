package reader

// Untake makes the value that was just taken the next one again.
func Untake(r *Reader) { r.pos-- }
