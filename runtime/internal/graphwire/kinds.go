package graphwire

// Six kinds have a shorter form (spec section 5). All others are their own. The two functions are switches
// because every symbol passes through one; a test holds each to be the reverse of the other.

// Abbreviate returns a kind as it is written.
func Abbreviate(kind string) string {
	switch kind {
	case "function":
		return "fn"
	case "interface":
		return "iface"
	case "route_handler":
		return "route"
	case "external":
		return "ext"
	case "package":
		return "pkg"
	case "service":
		return "svc"
	}
	return kind
}

// Expand returns a kind as it is read.
func Expand(kind string) string {
	switch kind {
	case "fn":
		return "function"
	case "iface":
		return "interface"
	case "route":
		return "route_handler"
	case "ext":
		return "external"
	case "pkg":
		return "package"
	case "svc":
		return "service"
	}
	return kind
}
