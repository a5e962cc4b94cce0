package foreign

import "github.com/gcfgen/gcfgen/runtime/internal/tests/lawtest/foreign/internal/sealed"

// Index is a graph of unexported and internal types.
type Index struct {
	Nodes nodes `gcf:",symbols"`
	Links []struct {
		ends
		Type role `gcf:",type"`
	} `gcf:",edges"`
}

type nodes []*node

type node struct {
	Name     string      `gcf:",qname"`
	Kind     role        `gcf:",kind"`
	Score    weight      `gcf:",score"`
	Origin   role        `gcf:",provenance"`
	Distance sealed.Code `gcf:",distance"`
}

type weight float64

type ends struct {
	From string `gcf:",source"`
	To   role   `gcf:",target"`
}

// Walled is a symbol whose fields only reflection can reach from another package.
type Walled struct{ *node }
