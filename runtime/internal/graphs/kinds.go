package graphs

// abbreviations are the kinds that have a shorter form (spec section 5). All others are their own.
var abbreviations = [...]struct{ full, short string }{
	{"function", "fn"},
	{"interface", "iface"},
	{"route_handler", "route"},
	{"external", "ext"},
	{"package", "pkg"},
	{"service", "svc"},
}

// byInitial finds the only abbreviation that can fit a kind: both its forms start alike, and no
// two abbreviations do.
var byInitial = func() (t [256]*struct{ full, short string }) {
	for i := range abbreviations {
		t[abbreviations[i].full[0]] = &abbreviations[i]
	}
	return t
}()

// Abbreviate returns a kind as it is written.
func Abbreviate(kind string) string {
	if kind != "" {
		if a := byInitial[kind[0]]; a != nil && a.full == kind {
			return a.short
		}
	}
	return kind
}

// Expand returns a kind as it is read.
func Expand(kind string) string {
	if kind != "" {
		if a := byInitial[kind[0]]; a != nil && a.short == kind {
			return a.full
		}
	}
	return kind
}
