package graphwire

// kinds has the six kinds that have a shorter form (spec section 5), by their first letter. All others are their own.
var kinds = [256]struct{ long, short string }{
	'e': {"external", "ext"},
	'f': {"function", "fn"},
	'i': {"interface", "iface"},
	'p': {"package", "pkg"},
	'r': {"route_handler", "route"},
	's': {"service", "svc"},
}

// Abbreviate returns a kind as it is written.
func Abbreviate(kind string) string {
	if kind != "" && kinds[kind[0]].long == kind {
		return kinds[kind[0]].short
	}
	return kind
}

// Expand returns a kind as it is read.
func Expand(kind string) string {
	if kind != "" && kinds[kind[0]].short == kind {
		return kinds[kind[0]].long
	}
	return kind
}
