// Package foreign has a type that generated code of another package must leave to reflection.
package foreign

// Symbol keeps its fields behind an unexported pointer.
type Symbol struct{ *symbol }

type symbol struct {
	Name   string  `gcf:",qname"`
	Kind   string  `gcf:",kind"`
	Score  float64 `gcf:",score"`
	Origin string  `gcf:",provenance"`
}

// Function returns the symbol of a function.
func Function(name string, score float64) Symbol {
	return Symbol{&symbol{name, "function", score, "index"}}
}
